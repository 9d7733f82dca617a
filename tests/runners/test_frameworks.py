"""The table of frameworks, and that a row and a runner are all that a new framework needs."""

from dataclasses import replace
from pkgutil import resolve_name

import pytest

from kit import diagnose, draw, explore, observe, read_thread
from kit.examples.refund import graph as refund
from kit.grading.trials import try_graph
from kit.runners import frameworks
from kit.runners.kit_engine import KitRunner
from kit.runners.runner import Framework, Runner

ORDER = {"amount": 1, "paid": True}


class ToyGraph:
    """A graph of a framework that has neither forks nor threads."""


TOY = Framework(
    id="toy",
    name="Toy",
    runner=f"{__name__}:ToyRunner",
    graph=f"{__name__}:ToyGraph",
    module="toy",
)


class ToyRunner(KitRunner):
    framework = TOY

    def __init__(self, graph, settings):
        super().__init__(refund, settings)

    @staticmethod
    def describe(graph):
        return refund.program.wiring

    def run(self, input, max_steps=None, after=None):
        return replace(super().run(input, max_steps), continuation=None)


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr(frameworks, "FRAMEWORKS", (*frameworks.FRAMEWORKS, TOY))
    return ToyGraph()


@pytest.mark.parametrize("row", frameworks.FRAMEWORKS, ids=lambda row: row.id)
def test_a_row_names_classes_where_they_are_defined(row):
    for name in filter(None, [row.runner, row.graph, row.builder]):
        cls = resolve_name(name)
        assert f"{cls.__module__}:{cls.__name__}" == name
    runner: type[Runner] = resolve_name(row.runner)
    assert runner.framework is row


def test_a_row_and_a_runner_give_a_framework_every_tool(toy):
    assert observe(toy, ORDER).trace == refund.run(ORDER).trace
    assert try_graph(toy, ORDER).run.outcome == "finished"
    assert diagnose(toy) == []
    assert repr(draw(toy)) == repr(draw(refund))
    session = explore(toy, ORDER).session
    assert session.current.result.outcome == "not_run"
    session.run()
    assert session.current.run.trace == refund.run(ORDER).trace
    assert "resume" in session.widget.show
    assert "fork" not in session.widget.show


def test_what_a_framework_lacks_is_refused_in_one_sentence(toy):
    with pytest.raises(TypeError) as refusal:
        explore(toy, ORDER, show="fork")
    assert str(refusal.value) == (
        "A run of Toy cannot be forked, so start a new run with another input."
    )
    with pytest.raises(TypeError) as refusal:
        read_thread(toy, {})
    assert str(refusal.value) == (
        "Only LangGraph saves threads that the kit can read, and this is a graph of Toy."
    )
