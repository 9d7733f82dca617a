"""Values and results as short text that is the same in every run, on any machine."""

import re
import reprlib
from collections.abc import Sequence
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from kit.engine.messages import Message
from kit.engine.names import listed, spoken
from kit.engine.record import Run, path_of
from kit.engine.wiring import Edge

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Result(NamedTuple):
    """The result line."""

    outcome: str  # A run's, or "refused" where there is no run.
    path: str = ""
    facts: tuple[str, ...] = ()
    detail: str = ""

    @property
    def line(self) -> str:
        return " · ".join(filter(None, [self.path, *self.facts]))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.line, self.detail]))


def result_of(run: Run, keys: Sequence[str] = ("status",)) -> Result:
    """The path, and then the values of `keys`, or else why the run did not finish."""
    path = path_of(run)
    if run.outcome == "finished":
        state = run.state
        facts = tuple(f"{key}: {plain(state[key], 120)}" for key in keys if key in state)
        return Result(run.outcome, path, facts)
    if run.outcome == "step_limit":
        detail = f"The run was stopped at max_steps={run.max_steps}, with work still to do."
    elif run.error:
        detail = _failure(run, run.error)
    else:
        asking = next(task.node for task in run.history[-1].tasks if task.pause)
        detail = f"{asking!r} asks: {plain(run.question, 300)}"
    return Result(run.outcome, path, (run.outcome,), detail)


def _failure(run: Run, error: Exception) -> str:
    step = run.history[-1]
    if not any(task.error for task in step.tasks):
        return f"The writes of {listed(step.nodes)} were refused. {told(error)}"
    places = [note for note in getattr(error, "__notes__", []) if note.startswith("Raised in")]
    return " ".join([told(error), *places[:1]])


def told(error: BaseException) -> str:
    """An error in a sentence or two."""
    if isinstance(error, ValidationError):  # Its own text names the version of pydantic.
        faults = [": ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors()]
        message = f"{error.title}: {'; '.join(faults)}"
    else:
        message = str(error)
        if isinstance(error, KeyError) and message.endswith(('."', '?"')):
            message = message[1:-1]  # A KeyError puts even a sentence in quotes.
    text = cut(_ADDRESS.sub("", f"{type(error).__name__}: {message}".rstrip(": \n")), 500)
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def edge_text(edge: Edge) -> str:
    arrow = f"{spoken(edge.source)} → {spoken(edge.target)}"
    return f"{arrow} ({edge.label})" if edge.label else arrow


def cut(text: str, most: int) -> str:
    """One line of at most `most` characters, none of them a control character."""
    line = "".join(c if c.isprintable() else " " for c in text[: most + 1])
    return line if len(line) <= most else f"{line[: most - 1]}…"


def plain(value: Any, most: int = 80) -> str:
    """Like `short`, but text stands without quotes."""
    return cut(value, most) if type(value) is str and value.strip() else short(value, most)


def short(value: Any, most: int = 80) -> str:
    """A value as Python writes it, cut short. A huge one costs no more than a small one."""
    return cut(_ADDRESS.sub("", _Brief(most).repr(value)), most)


class _Brief(reprlib.Repr):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.fillvalue = "…"
        self.maxlevel = 4
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = 12
        self.maxother = 10 * most  # `cut` has the last word, once addresses are gone.
        self.maxstring = most

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Enum):
            return f"{type(x).__name__}.{x.name}"
        if type(x) is int and x.bit_length() > 10_000:  # Python refuses to write out some.
            return "<a huge number>"
        if type(x) is str:
            return repr(x[: self.maxstring])
        if isinstance(x, Message) and x.keys() >= {"role", "content"}:
            return self._message(x, level)
        if isinstance(x, dict) and level > 0:  # In its own order, which reprlib would sort.
            pairs = [
                f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
                for key, value in islice(x.items(), self.maxdict)
            ]
            return "{" + ", ".join(pairs + ["…"] * (len(x) > self.maxdict)) + "}"
        return super().repr1(x, level)

    def _message(self, message: Message, level: int) -> str:
        """Who spoke and what they said, without the keys and ids around it."""
        calls = [call for call in message.tool_calls or () if isinstance(call, dict)]
        said = [self.repr1(message.content, level - 1)] if message.content or not calls else []
        said += [f"calls {c.get('name')} {self.repr1(c.get('args'), level - 1)}" for c in calls]
        return f"{message.role}: {', '.join(said)}"
