"""Why a run went where it did, and why it did not go elsewhere."""

import inspect
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from kit.diagnosis.functions import code_of
from kit.diagnosis.in_routes import what_was_left
from kit.diagnosis.reach import as_seen, reachable
from kit.engine.record import Decision, Run, Task
from kit.engine.schema import Values
from kit.text.names import display_name, join_words, suggest
from kit.text.values import format_end


@dataclass(frozen=True)
class Reason:
    """One decision. Its reads and its line are known only in a run of a watched graph."""

    step: int
    node: str
    by: str  # The router's name, or "Command".
    taken: list[str]
    not_taken: list[str]
    reads: Values
    source: list[str]
    line: int | None  # The place in `source` of the line that returned.
    conditions: list[tuple[str, bool | None]]  # A gateway's. None: it was not asked.

    @property
    def sentence(self) -> str:
        went = f"to {join_words(map(display_name, self.taken))}" if self.taken else "nowhere"
        facts = [f"{key} was {format_end(value, 60)}" for key, value in self.reads.items()]
        rules = [f"“{label}”" for label, held in self.conditions if held]
        if facts:
            went += f" because {join_words(facts)}"
        elif rules:
            went += f", following {join_words(rules)}"
        return f"{display_name(self.node)} went {went}."


@dataclass(frozen=True)
class Absence:
    """Why a node did not run, and the decision behind that if there was one."""

    sentence: str
    reason: Reason | None = None


def reasons(run: Run, step: int) -> list[Reason]:
    """The decisions made in one step of `run.history`."""
    return [
        _reason(run, step, task, decision)
        for task in run.history[step].tasks
        for decision in task.decisions
        if decision.router or decision.answers
    ]


def why_not(run: Run, node: str) -> Absence:
    """Name what kept a node from running: an early stop, a barrier, or the last decision."""
    if node not in run.wiring.nodes:
        raise ValueError(f"The graph has no node {node!r}. {suggest(node, run.wiring.names)}")
    for number, step in enumerate(run.history):
        if node in step.nodes:
            return Absence(f"{display_name(node)} did run, in step {number}.")

    wiring = as_seen(run.wiring, [run])
    due, waiting = what_was_left(run)
    if run.outcome != "finished" and node in reachable(wiring.edges, due):
        stop = "reached its step limit" if run.outcome == "step_limit" else run.outcome
        return Absence(f"{node} did not run: the run {stop} before it could get there.")

    opening = f"{node} did not run."
    for barrier, came in waiting.items():
        if barrier.target == node:
            opening = f"{node} waited for {join_words(sorted(barrier.sources - came))}, in vain."

    for number in reversed(range(len(run.history))):
        for reason in reversed(reasons(run, number)):
            onward = [edge for edge in wiring.edges if edge.source != reason.node]
            if node in reachable(onward, reason.not_taken) or wiring.nodes[reason.node].is_open:
                return Absence(
                    f"{opening} The last decision that could have led to it was in step {number}: "
                    f"{reason.sentence}",
                    reason,
                )
    return Absence(f"{opening} No decision in this run could have led to it: check its edges.")


def _reason(run: Run, step: int, task: Task, decision: Decision) -> Reason:
    node, router = run.wiring.nodes[task.node], decision.router
    noted = {note.kind: note.value for note in task.notes if note.router is router}
    declared = (router.paths if router else node.gotos or {}).values()
    taken = list(dict.fromkeys(edge.target for edge in decision.edges))
    source, first_line = _source_of(router.choose if router else node.action)
    return Reason(
        step=step,
        node=task.node,
        by=router.name if router else "Command",
        taken=taken,
        not_taken=list(dict.fromkeys(e.target for e in declared if e.target not in taken)),
        reads={} if node.boxes else noted.get("reads", {}),  # A block reads all, for its evaluator.
        source=source,
        line=noted["line"] - first_line if source and noted.get("line") else None,
        conditions=noted.get("conditions", []),
    )


def _source_of(action: Any) -> tuple[list[str], int]:
    """A function's lines and the number of the first, unless it is the kit's own machinery."""
    code = code_of(action)
    if code is None or f"{action.__module__}".startswith("kit.patterns"):
        return [], 0
    try:
        lines, first = inspect.getsourcelines(code)
    except OSError:  # Typed at a prompt, or made by `exec`.
        return [], 0
    return dedent("".join(lines)).splitlines(), first
