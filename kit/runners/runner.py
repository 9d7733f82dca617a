"""`Runner` and `Framework`: all that the rest of the kit may ask about a graph."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pkgutil import resolve_name
from typing import Any, Literal, Protocol

from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.rules.state import StateClass
from kit.text.translation import tr, tr_later

Feature = Literal["forks", "reruns", "threads"]

_LACKS: dict[Feature, str] = {
    "forks": tr_later(
        "A run of {framework} cannot be forked, so start a new run with another input."
    ),
    "reruns": tr_later(
        "A run of {framework} cannot be rerun, because its calls cannot be answered yet."
    ),
    "threads": tr_later(
        "Only LangGraph saves threads that the kit can read, and this is a graph of {framework}."
    ),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a runner is to run its graph."""

    config: Mapping[str, Any] | None = None  # This and `context` are the user's, for the framework.
    context: Any = None
    write_back: bool = False  # May it write to the user's thread and store, or only to copies?
    needs_reasons: bool = True  # If not, it may save the work of recording what decisions read.
    will_continue: bool = False  # Will its runs be resumed, forked or followed by another turn?


class Runner(Protocol):
    """Runs one graph with one set of settings, and returns the record of each run."""

    framework: "Framework"

    def __init__(self, graph: Any, settings: Settings) -> None:
        """Refuse the settings that this framework cannot follow. No node runs."""

    @staticmethod
    def describe(graph: Any) -> Wiring:
        """The nodes and edges of a graph. No node runs."""

    @property
    def wiring(self) -> Wiring:
        """The wiring that its runs have."""

    @property
    def input_class(self) -> StateClass | None:
        """The keys of the input, or None if the input is one value."""

    @property
    def max_steps(self) -> int:
        """The step limit that an explorer starts with."""

    @property
    def has_thread(self) -> bool:
        """Do its runs continue a thread of the user's checkpointer, or a copy of one?"""

    @property
    def writes_to_thread(self) -> bool:
        """Do its runs change that thread itself?"""

    def run(self, input: Any, max_steps: int | None = None, after: Run | None = None) -> Run:
        """Run one turn. `after` is the run of the turn before it.

        A bad input raises ValueError. A later error is the outcome of the Run. If the Run can be
        resumed or forked, it has a `continuation`.
        """

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        """The turns of the thread that the config names, in order.

        If there is no such thread, the list is empty, or with `required` an error says why.
        """

    def thresholds(self, key: str) -> Iterable[float]:
        """The numbers that the graph's decisions may compare a key with, as far as is known."""


class UnsupportedVersion(ImportError):
    """The kit cannot read the installed version of a framework."""


@dataclass(frozen=True)
class Versions:
    """The versions of a package that the kit can read: `lowest`, up to the next major version."""

    package: str
    lowest: tuple[int, int]

    @cached_property
    def installed(self) -> str:
        return metadata.version(self.package)

    @property
    def include_installed(self) -> bool:
        major, minor = map(int, re.findall(r"\d+", self.installed)[:2])
        return major == self.lowest[0] and minor >= self.lowest[1]

    def __str__(self) -> str:
        major, minor = self.lowest
        return f"{self.package}>={major}.{minor},<{major + 1}"


@dataclass(frozen=True, kw_only=True)
class Framework:
    """A row of the table in frameworks.py."""

    id: str
    name: str  # As it stands in a sentence.
    runner: str  # The class that implements `Runner`.
    rerunner: str = ""  # With the feature "reruns", the class that implements `Rerunner`.
    rebuilder: str = ""  # With that feature, the function that makes the `Rebuilder` of a graph.
    database: str = ""  # With the feature "threads", the class that implements `ThreadSource`.
    graph: str  # The class of a graph that can run.
    builder: str | None = None  # The class of a graph that is not compiled yet.
    build_method: str = "compile"  # The builder's method that makes the graph.
    module: str  # What a program imports the builder from.
    packages: tuple[str, ...] = ()  # An exercise that needs one of these is on this framework.
    versions: Versions | None = None
    features: tuple[Feature, ...] = ()
    user_message: str | None = None  # The class of a user's message, if that is not a dict.
    # Its graphs are real apps, whose nodes may cost money or have effects.
    runs_real_apps: bool = True

    def runner_for(self, graph: Any, settings: Settings) -> Runner:
        return self._runner_class()(graph, settings)

    def describe(self, graph: Any) -> Wiring:
        return self._runner_class().describe(graph)

    def require(self, feature: Feature) -> None:
        if feature not in self.features:
            raise self.refusal(feature)

    def refusal(self, feature: Feature) -> TypeError:
        return TypeError(tr(_LACKS[feature], framework=tr(self.name)))

    def _runner_class(self) -> type[Runner]:
        if self.versions and not self.versions.include_installed:
            raise UnsupportedVersion(
                tr(
                    "Whichway cannot read graphs of {name} {installed}. It needs `{versions}`. To "
                    "keep your app's versions as they are, install that in a second environment, "
                    "with Whichway, and look at the app there.",
                    name=self.name,
                    installed=self.versions.installed,
                    versions=self.versions,
                )
            )
        found: type[Runner] = resolve_name(self.runner)
        return found
