"""Rules on pauses: what ran again after one, and where its answer went."""

from collections.abc import Iterator
from itertools import combinations

from kit.diagnosis.agents.conversations import format_call
from kit.diagnosis.agents.likeness import are_alike, is_repeat
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding
from kit.record.address import Address
from kit.record.calls import Call, ModelCall
from kit.record.steps import Pause, Task
from kit.text.names import START, join_names
from kit.text.values import format_value


def calls_repeated_on_resume(timeline: Timeline) -> Iterator[Finding]:
    """Each tool and each model is reported once for a node."""
    first: dict[tuple[Address, str], Finding] = {}
    for start in (each for each in timeline.starts if each.task.earlier):
        attempts = [each for each in start.task.attempts if each.pause or each is start.task]
        for before, after in combinations(map(_finished_calls, attempts), 2):
            for call in before:
                if any(is_repeat(call, other) for other in after):
                    first.setdefault((start.address, call.name), _repeated(start, call))
    yield from first.values()


def _finished_calls(attempt: Task) -> list[Call]:
    """Without those of a subgraph, whose own nodes are checked."""
    calls = attempt._replace(earlier=(), inner=None).all_calls
    return [call for call in calls if call.ending == "returned"]


def _repeated(start: Start, call: Call) -> Finding:
    if isinstance(call, ModelCall):
        return start.finding("repeated_on_resume.model", model=call.name)
    return start.finding("repeated_on_resume.tool", call=format_call(call.name, call.input))


def misplaced_answers(timeline: Timeline) -> Iterator[Finding]:
    run = timeline.run
    for pause in run.pauses:
        if pause.answer is None:
            continue
        if pause.taken_by is None:
            if pause.question is None and not _questions_in(timeline, pause.step):
                yield _about(pause, "answer_ignored.no_question")
            # A node that failed may not have come to its question.
            elif pause.node and (run.outcome != "failed" or pause.step != len(run.steps)):
                yield _about(pause, "answer_ignored.unused")
        elif not are_alike(pause.question, pause.taken_by.value):
            taken_by = format_value(pause.taken_by.value)
            yield _about(pause, "question_changed.other", taken_by=taken_by)
        elif others := _others_that_ask(timeline, pause):
            yield _about(pause, "question_changed.jump", targets=join_names(others))


def _others_that_ask(timeline: Timeline, pause: Pause) -> list[str]:
    """The nodes that a Command jumped to together with its answer, and that ask for one too."""
    starts = (each for each in timeline.starts if each.task.pause or each.task.resumed_with)
    nodes = (each.task.node for each in starts)
    return [node for node in nodes if node in pause.goto and node != pause.node]


def abandoned_pauses(timeline: Timeline) -> Iterator[Finding]:
    for pause in timeline.run.open_before:
        if pause.node and pause.question is not None:
            yield Finding.of(
                "pause_abandoned.new_input", pause.node, question=format_value(pause.question)
            )
    for pause in timeline.run.pauses:
        sent_nothing = pause.answer is None and not (pause.goto or pause.update or pause.taken_by)
        if sent_nothing and _questions_in(timeline, pause.step).count(pause.node or START) > 1:
            yield _about(pause, "pause_abandoned.no_answer")


def _questions_in(timeline: Timeline, step: int) -> list[str]:
    """The node of each start that paused in this step."""
    starts = (each for each in timeline.starts if each.step == str(step))
    return [each.task.node for each in starts if each.task.pause]


def _about(pause: Pause, id: str, **values: object) -> Finding:
    values |= {"question": format_value(pause.question), "answer": format_value(pause.answer)}
    return Finding.of(id, pause.node or START, step=pause.step, **values)
