"""Rules for a workflow of Agno's blocks. After nearly every fault, such a run still completes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kit.diagnosis.agents.error_rules import caught_errors
from kit.diagnosis.agents.timeline import Timeline
from kit.diagnosis.finding import Finding
from kit.record.notes import (
    BrokenReply,
    Evaluated,
    Given,
    Round,
    Skipped,
    Stopped,
    UnknownDestination,
)
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.record.steps import Task
from kit.record.wiring import Node, Wiring
from kit.text.errors import format_failure
from kit.text.names import join_names, suggest
from kit.text.values import format_value, one_line

# The names by which a function reads the last content, a content by its step, or a failure.
_READS_LAST = {"previous_step_content", "get_last_step_content"}
_READS_BY_NAME = {"previous_step_outputs", "get_step_content", "get_step_output"}
_READS_BY_NAME |= {"get_all_previous_content"}
_READS_FAILURE = {"success", "all_success"}

_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_IN_A_TEXT = re.compile(
    rf"{_QUOTED}|\bin\s+(input|previous_step_content|last_step_content"
    r"|(?:previous_)?step_outputs\.\w+)\b(?!\s*[.(\[])"
)


class Place(NamedTuple):
    """A task of a run, with its node and the tasks of the later steps."""

    step: int
    task: Task
    node: Node
    run: Run

    @property
    def later(self) -> Iterator[Task]:
        return (task for step in self.run.history[self.step + 1 :] for task in step.tasks)

    def later_code_names(self, names: set[str]) -> bool:
        return any(names & self.run.wiring.nodes[task.node].code.mentions for task in self.later)

    def finding(self, id: str, **values: object) -> Finding:
        return Finding.of(id, self.node.name, step=self.step, **values)


def faults_in_blocks(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    for node in wiring.nodes.values():
        if "asks_a_person" in node.traits:
            if around := _blocks_around(node):
                yield Finding.of("confirmation_ignored.block", node.name, block=around[-1])
            elif "has_no_db" in node.traits:
                yield Finding.of("pause_without_db", node.name)
        for inner in node.subgraph.nodes.values() if node.subgraph else ():
            if "asks_a_person" in inner.traits and not _blocks_around(inner):
                yield Finding.of("confirmation_ignored.workflow", node.name, inner=inner.name)
        if "wrong_executor" in node.traits:
            yield Finding.of("executor_not_callable", node.name)
        if "invalid_cel" in node.traits:
            yield Finding.of("cel_mistake.syntax", node.name)
        elif "cel" in node.traits:
            for text in filter(None, _IN_A_TEXT.findall("\n".join(node.code.lines))):
                yield Finding.of("cel_mistake.in_text", node.name, text=text)


def skipped_failures(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        task, node = place.task, place.node
        went_on = run.history[place.step].applied and not task.resumed_with
        if not (task.failure and went_on) or node.routers or "wrong_executor" in node.traits:
            continue
        if "may_fail" in node.traits:
            id = "failure_allowed.skip_on_failure"
        elif "halts_on_error" in node.traits:
            id = "on_error_ignored"
        elif task.noted(Stopped):
            continue
        elif task.writes and not node.is_agent and not node.subgraph:
            id = "failure_allowed.reported"
        elif place.later_code_names(_READS_FAILURE):
            id = "failure_allowed.checked"
        else:
            id = (
                "failure_skipped.agent" if node.is_agent and task.writes else "failure_skipped.step"
            )
        error = _sentence(format_failure(task.failure.kind, task.failure.message))
        yield place.finding(id, error=error, attempts=len(task.attempts))


def odd_inputs(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        mentions, node = place.node.code.mentions, place.node
        if not (node.is_agent or node.subgraph or mentions & _READS_LAST):
            continue
        for given in place.task.noted(Given):
            values = {"source": given.sources[-1], "text": format_value(given.text, 100)}
            source = run.wiring.nodes.get(given.sources[-1])
            if given.what == "error_text" and not mentions & _READS_FAILURE:
                is_allowed = source and "may_fail" in source.traits
                id = "placeholder_passed_on.skipped" if is_allowed else "error_passed_on"
                yield place.finding(id, **values)
            elif given.what == "status_text":
                yield place.finding("placeholder_passed_on.block", **values)
            elif given.what == "old_output":
                yield place.finding("old_output_as_input", before=given.sources[0], **values)
            elif given.what == "own_output":
                yield place.finding("own_output_as_input")
            elif given.what == "last_branch" and not mentions & _READS_BY_NAME:
                is_read = place.later_code_names(_READS_BY_NAME)
                id = "branches_read_later" if is_read else "only_last_branch"
                yield place.finding(id, others=join_names(given.sources[:-1]), **values)


def broken_replies(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        for note in place.task.noted(BrokenReply):
            yield place.finding("reply_breaks_schema", schema=note.schema)


def bad_answers(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        for asked in place.task.noted(Evaluated):
            yield from _bad_answer(place, asked)
        for stranger in place.task.noted(UnknownDestination):
            yield place.finding("not_among_choices", name=stranger.answer)


def _bad_answer(place: Place, asked: Evaluated) -> Iterator[Finding]:
    node, role = place.node, place.node.routers[0].name
    values = {"role": role, "answer": format_value(asked.answer, 60), "type": asked.type_name}
    if asked.error:
        is_hidden = place.run.history[place.step].applied and not place.task.resumed_with
        if is_hidden and "invalid_cel" not in node.traits:
            id = "cel_mistake.error" if "cel" in node.traits else f"decision_raised.{role}"
            yield place.finding(id, error=_sentence(asked.error))
    elif asked.type_name == "coroutine":
        yield place.finding(f"decision_not_awaited.{role}")
    elif node.kind == "Router":
        yield from _bad_picks(place, asked)
    elif asked.type_name != "bool":
        if node.kind == "Condition" and "cel" not in node.traits:
            yield place.finding("not_a_bool.evaluator", **values)
        elif isinstance(asked.answer, str) and asked.answer:
            yield place.finding("not_a_bool.text", **values)
        elif asked.answer is None and not _was_ever_true(place):
            yield place.finding("not_a_bool.none", **values)


def _bad_picks(place: Place, asked: Evaluated) -> Iterator[Finding]:
    if asked.answer == []:
        yield place.finding("no_choice_picked")
    choices = [edge.target for edge in place.node.ways_out]
    for pick in asked.unknown:
        answer = format_value(pick, 60)
        if isinstance(pick, str) and pick not in choices:
            advice = suggest(pick, choices)
            yield place.finding("router_picked_nothing.name", answer=answer, advice=advice)
        else:
            id = "function" if isinstance(pick, str) else "value"
            yield place.finding(f"router_picked_nothing.{id}", answer=answer)


def loops_at_their_limit(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        for round in place.task.noted(Round):
            if round.then != "at limit" or not place.task.noted(Evaluated):
                continue
            following = next(place.later, None)
            if following is None and run.outcome != "finished":
                continue
            if following and _may_turn_back(following, run.wiring.nodes[following.node]):
                id = "loop_limit_checked"
            elif round.forwards_output or not _rounds_were_alike(place):
                id = "loop_hit_limit.agno"
            else:
                id = "loop_hit_limit.agno_not_forwarded"
            yield place.finding(id, limit=round.max_iterations)


def work_lost_after_a_pause(run: Run) -> Iterator[Finding]:
    for place in _places(run):
        for note in place.task.noted(Skipped):
            if note.cause == "tool_pause":
                yield place.finding("block_cut_short", nodes=join_names(note.nodes))


def errors_caught_in_steps(timeline: Timeline) -> Iterator[Finding]:
    """An error that made its step fail has a finding of its own."""
    failed = {start.address for start in timeline.starts if start.task.failure}
    return (each for each in caught_errors(timeline) if (*each.within, each.node) not in failed)


def _may_turn_back(task: Task, node: Node) -> bool:
    """Does this task look at the result of a loop before the workflow uses it?"""
    is_asked = "asks_a_person" in node.traits and not _blocks_around(node)
    return bool(node.routers or task.noted(Stopped) or task.failure or is_asked)


def _rounds_were_alike(place: Place) -> bool:
    """Did each step of the loop give the same content in every round?"""
    nodes, boxes = place.run.wiring.nodes, place.node.boxes
    contents = defaultdict(list)
    for task in place.run.tasks:
        if task.writes and nodes[task.node].boxes[: len(boxes)] == boxes:
            contents[task.node].append(task.writes)
    repeated = [each for each in contents.values() if each[1:]]
    return bool(repeated) and all(is_same(each[0], each[-1]) for each in repeated)


def _was_ever_true(place: Place) -> bool:
    """A function may return True or nothing."""
    tasks = (task for task in place.run.tasks if task.node == place.node.name)
    return any(asked.answer for task in tasks for asked in task.noted(Evaluated))


def _blocks_around(node: Node) -> Sequence[str]:
    """The first node of a block stands inside that block's own box."""
    return node.boxes if node.kind == "Step" else node.boxes[:-1]


def _places(run: Run) -> Iterator[Place]:
    for number, step in enumerate(run.history):
        for task in step.tasks:
            yield Place(number, task, run.wiring.nodes[task.node], run)


def _sentence(error: str) -> str:
    return one_line(error, 160).rstrip(".。 ")


RULES = [
    skipped_failures,
    odd_inputs,
    broken_replies,
    bad_answers,
    loops_at_their_limit,
    work_lost_after_a_pause,
]
