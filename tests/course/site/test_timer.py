"""The estimate of CPU time that a browser's limits use, on a clock that the test controls."""

import pytest

from kit.grading.hosts import timer


class Machine:
    """It gives a program turns of 4 ms, and between two turns it serves `others` programs."""

    def __init__(self, monkeypatch, others):
        self.others, self.seconds, self.reads = others, 0.0, 0
        monkeypatch.setattr(timer, "time", self)
        monkeypatch.setattr(timer, "_seconds_paused", 0.0)

    def monotonic(self):
        self.reads += 1
        self.seconds += 0.0001 + (0.004 * self.others if self.reads % 40 == 0 else 0)
        return self.seconds


@pytest.mark.parametrize("others", [0, 1, 3, 9])
def test_the_time_of_other_programs_is_not_counted(monkeypatch, others):
    machine, stopwatch = Machine(monkeypatch, others), timer.Stopwatch()
    while machine.seconds < 20:
        machine.seconds += timer.INTERVAL
        counted = stopwatch.seconds_computing()
    assert counted == pytest.approx(20 / (1 + others), rel=0.15)


def test_a_download_and_a_sleeping_tab_are_not_counted(monkeypatch):
    machine, stopwatch = Machine(monkeypatch, 0), timer.Stopwatch()
    with timer.paused():
        machine.seconds += 60
    assert timer.now() < 0.01
    assert stopwatch.seconds_computing() < 0.01
    machine.seconds += 60
    assert stopwatch.seconds_computing() < 2.1
