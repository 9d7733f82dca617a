"""Tell whether two texts differ only in what is new in every run: a random id, or the clock."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from kit.record.run import Run

_UUID = r"[0-9a-fA-F]{8}-?(?:[0-9a-fA-F]{4}-?){3}[0-9a-fA-F]{12}"
_TIME = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?"
_ID_OR_TIME = re.compile(rf"(?<![0-9a-fA-F])({_UUID}|{_TIME})(?![0-9a-fA-F])", re.ASCII)

_SLACK = 5  # Seconds. The input of a run is made a little before the run starts.
_UNTIMED_RUN = 300  # Seconds. A saved thread does not say how long its nodes took.
_ZONE_STEP, _FURTHEST_ZONE = 1800, 14 * 3600


@dataclass(frozen=True)
class Period:
    """When a run took place, in the seconds of `time.time`."""

    start: float
    end: float

    def has(self, seconds: float) -> bool:
        return self.start <= seconds <= self.end

    def has_number(self, number: float) -> bool:
        """Is this the clock in seconds, milliseconds or nanoseconds?"""
        return any(self.start * unit <= number <= self.end * unit for unit in (1, 10**3, 10**9))

    def has_moment(self, moment: datetime) -> bool:
        """A time without a zone may be that of the machine which recorded the run."""
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        if moment.tzinfo:
            offsets = [0]
        elif moment.second or moment.microsecond:
            offsets = [*range(-_FURTHEST_ZONE, _FURTHEST_ZONE + 1, _ZONE_STEP)]
        else:  # A whole minute in any zone could as well be the time of a meeting.
            here = datetime.fromtimestamp(self.start).astimezone().utcoffset() or timedelta()
            offsets = [0, int(here.total_seconds())]
        rounding = 0 if moment.second or moment.microsecond else 60
        return any(self.start - rounding <= seconds - each <= self.end for each in offsets)

    def has_day(self, day: date) -> bool:
        """Was it this day anywhere on earth?"""
        midnight = datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()
        return midnight - _FURTHEST_ZONE <= self.start <= midnight + 86_400 + _FURTHEST_ZONE


class IdsAndTimes:
    """A time is ignored only if each run has its own moment there. Any other time is data."""

    def __init__(self, first: Run, second: Run) -> None:
        self._periods = _period_of(first), _period_of(second)

    def explain_numbers(self, one: float, other: float) -> bool:
        first, second = self._periods
        return bool(first and second and first.has_number(one) and second.has_number(other))

    def aligned(self, one: str, other: str) -> str:
        """`other`, with the ids and the times of `one` in place of its own."""
        mine, theirs = _ID_OR_TIME.split(one), _ID_OR_TIME.split(other)
        for at in range(1, min(len(mine), len(theirs)), 2):
            if mine[at] != theirs[at] and self._explain(mine[at], theirs[at]):
                theirs[at] = mine[at]
        return "".join(theirs)

    def _explain(self, one: str, other: str) -> bool:
        if re.fullmatch(_UUID, one) and re.fullmatch(_UUID, other):
            return True
        first, second = self._periods
        try:
            mine, theirs = datetime.fromisoformat(one), datetime.fromisoformat(other)
        except ValueError:
            return False
        if first is None or second is None:
            return False
        if ":" in one or ":" in other:
            return first.has_moment(mine) and second.has_moment(theirs)
        # Two dates are "today" only if the runs are as many days apart as they are.
        days_apart = (second.start - first.start) / 86_400
        is_as_far = abs((theirs - mine).days - days_apart) < 0.99
        return is_as_far and first.has_day(mine.date()) and second.has_day(theirs.date())


def _period_of(run: Run) -> Period | None:
    if run.started_at is None:
        return None
    seconds = run.history[-1].ended if "times" in run.observed else _UNTIMED_RUN
    return Period(run.started_at - _SLACK, run.started_at + seconds + _SLACK)
