"""Count what many runs did: their edges, paths and outcomes, and their faults by cause."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kit.diagnosis.diagnose import findings_in
from kit.diagnosis.finding import Finding
from kit.record.address import Address, format_address
from kit.record.failure import Failure
from kit.record.file.masked import without_secrets
from kit.record.run import Run, outcome_of, path_of
from kit.record.secrets import Secrets
from kit.record.wiring import Edge, Wiring
from kit.text.names import END, display_name
from kit.text.translation import tr

Link = tuple[Address, str, str]  # The subgraphs around an edge, its source and its target.

_EXAMPLES = 20  # Of a path or an outcome. A fault keeps all its threads.
_MOST_CAUSES = 200  # Past this, failures are told apart only by their place and type.
# What differs between errors with one cause: quoted values, numbers and ids, but no HTTP status.
_DETAILS = re.compile(r"""(?<!\w)(['"`]).*?\1|\b(?![45]\d\d\b)[\w.-]*\d[\w.-]*""")


@dataclass
class Group:
    """The turns that have one thing in common, such as their path or the cause of their failure."""

    name: str  # The path, the outcome, the type of the error or the code of the finding.
    address: Address = ()  # Of the node at fault.
    message: str = ""  # That of the first turn, with its secrets masked.
    finding: Finding | None = field(default=None, repr=False)
    turns: int = 0
    # For each thread, the index of its first such turn.
    threads: dict[str, int] = field(default_factory=dict, repr=False)

    @property
    def place(self) -> str:
        return format_address(map(display_name, self.address))

    def add(self, thread: str, turn: int, most: int | None = None) -> None:
        self.turns += 1
        if most is None or len(self.threads) < most:
            self.threads.setdefault(thread, turn)


class Tally:
    """Takes one thread at a time, and keeps none of its runs."""

    def __init__(self, wiring: Wiring | None) -> None:
        self.wiring = wiring  # That of the graph as it is today, if it is known.
        self.threads: list[str] = []  # Those that were counted.
        self.turns = 0
        self.links: Counter[Link] = Counter()
        self.kinds: dict[Link, Edge] = {}  # How each was first taken.
        self.stops: dict[Address, Counter[str]] = defaultdict(Counter)  # By outcome.
        self.visited: dict[Address, None] = {}
        self.outcomes: dict[str, Group] = {}
        self.paths: dict[str, Group] = {}
        self.failures: dict[Hashable, Group] = {}
        self.findings: dict[Hashable, Group] = {}  # Notices too.
        self.other_wiring = Group(tr("Written by a graph with other wiring"))
        self.without_steps = Group(tr("Stored without their steps, so not counted in the picture"))
        self.unreadable: dict[str, str] = {}  # For each such thread, the reason.

    def add(self, thread: str, runs: Sequence[tuple[int, Run]]) -> None:
        """Count some turns of a thread, each given with its index."""
        found = [findings_in(run, notices=True) for _, run in runs]  # An error here counts nothing.
        self.threads.append(thread)
        self.turns += len(runs)
        for (turn, run), findings in zip(runs, found, strict=True):
            outcome = outcome_of(run)
            self.outcomes.setdefault(outcome, Group(outcome)).add(thread, turn, _EXAMPLES)
            if (
                self.wiring
                and run.wiring is not self.wiring
                and not _is_like(run.wiring, self.wiring)
            ):
                self.other_wiring.add(thread, turn)
            if "steps" in run.observed:
                path = path_of(run)
                self.paths.setdefault(path, Group(path)).add(thread, turn, _EXAMPLES)
                self._count_steps(run, ())
            else:
                self.without_steps.add(thread, turn)
            for address in _stopped_at(run) if outcome != "finished" else ():
                self.stops[address][outcome] += 1
            if run.failure:
                self._failure_group(run, run.failure).add(thread, turn)
            for key, finding in {_cause_of(each): each for each in findings}.items():
                if key not in self.findings:
                    self.findings[key] = _finding_group(run, finding)
                self.findings[key].add(thread, turn)

    @property
    def never_taken(self) -> list[Link] | None:
        """The declared edges that no turn took. None if the graph or all the steps are unknown."""
        if self.wiring is None or 0 < self.without_steps.turns == self.turns:
            return None
        return [link for link in declared_links(self.wiring) if not self.links[link]]

    def _count_steps(self, run: Run, within: Address) -> None:
        for step in run.history:
            for task in step.tasks:
                self.visited[(*within, task.node)] = None
                if task.inner:
                    self._count_steps(task.inner, (*within, task.node))
                edges = task.edges or _unstored_end(run, task.node)
                for edge in edges if step.applied else ():
                    link = within, edge.source, edge.target
                    self.links[link] += 1
                    self.kinds.setdefault(link, edge)

    def _failure_group(self, run: Run, failure: Failure) -> Group:
        address = next(_stopped_at(run), ()) if failure.node else ()
        message = failure.english or failure.message
        words = tuple(_DETAILS.sub("", message[:300].partition("\n")[0]).split()[:12])
        key = address, failure.kind, words
        if key not in self.failures and len(self.failures) >= _MOST_CAUSES:
            key = address, failure.kind, ()
        if key not in self.failures:
            masked = without_secrets([run])[0].failure
            self.failures[key] = Group(failure.kind, address, masked.message if masked else "")
        return self.failures[key]


def commonest(groups: dict[Hashable, Group] | dict[str, Group]) -> list[Group]:
    return sorted(groups.values(), key=lambda group: -group.turns)


def declared_links(wiring: Wiring, within: Address = ()) -> list[Link]:
    links = [(within, edge.source, edge.target) for edge in wiring.edges]
    for name, node in wiring.nodes.items():
        links += declared_links(node.subgraph, (*within, name)) if node.subgraph else ()
    return list(dict.fromkeys(links))


@lru_cache(maxsize=64)
def _is_like(one: Wiring, other: Wiring) -> bool:
    """Each run that is loaded from a file has a wiring of its own."""
    return not one.is_partial and {*declared_links(one)} == {*declared_links(other)}


def _unstored_end(run: Run, node: str) -> tuple[Edge, ...]:
    """A thread does not store a `goto` to END. That is where a node with no other edge went."""
    edge = (run.wiring.nodes[node].gotos or {}).get(END)
    return (edge,) if edge and "answers" not in run.observed else ()


def _stopped_at(run: Run, within: Address = ()) -> Iterator[Address]:
    """The nodes that failed or asked, inside their subgraphs, or else those that were due."""
    last = run.history[-1]
    if last.applied:
        yield from ((*within, name) for name in dict.fromkeys(run.pending))
        return
    failure = run.failure
    for task in last.tasks:
        if task.inner and task.inner.outcome == run.outcome:
            yield from _stopped_at(task.inner, (*within, task.node))
            return
        if (task.failure and task.node == failure.node) if failure else task.pause:
            yield (*within, task.node)
            return


def _cause_of(finding: Finding) -> Hashable:
    return finding.id, finding.within, finding.node, dict(finding.arguments).get("key")


def _finding_group(run: Run, finding: Finding) -> Group:
    """A finding quotes values and cuts them short, so it is made again from the masked run."""
    again = findings_in(without_secrets([run])[0], notices=True)
    masked = next((each for each in again if _cause_of(each) == _cause_of(finding)), None)
    if masked is None:
        mask = Secrets([run]).mask
        masked = replace(finding, arguments=tuple((k, mask(text)) for k, text in finding.arguments))
    return Group(finding.code, (*finding.within, finding.node), masked.message, masked)
