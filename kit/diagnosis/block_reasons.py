"""For a workflow of blocks: say what each block decided, and why a step was left out."""

from kit.record.notes import NO_CHOICE, Evaluated, Round, SkipCause, Skipped
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.wiring import Node
from kit.text.errors import as_sentence, format_failure
from kit.text.names import join_facts, join_sentences
from kit.text.translation import tr, tr_later
from kit.text.values import format_value

_ROUNDS = {
    "again": tr_later("So round {number} of at most {limit} was followed by another."),
    "done": tr_later("So the Loop ended after round {number}."),
    "at limit": tr_later(
        "Round {number} was the last that max_iterations allows, so the Loop ended."
    ),
    None: tr_later(
        "A step had asked the workflow to stop, so the Loop ended after round {number}."
    ),
}
_SKIPS: dict[SkipCause, str] = {
    "decision": tr_later("{node} did not run. In step {step}: {decision}"),
    "stop": tr_later(
        "{node} did not run, because a step returned stop=True. The workflow left its path at "
        "{by}, in step {step}."
    ),
    "failure": tr_later(
        "{node} did not run, because {by} failed in step {step}, and the rest of its block was "
        "skipped. {error}"
    ),
    "rejected": tr_later("{node} did not run, because the request for confirmation was rejected."),
    "cancelled": tr_later("{node} did not run, because the run was cancelled after step {step}."),
    "tool_pause": tr_later(
        "{node} did not run. The agent of {by} paused for a tool, and after such a pause Agno "
        "leaves out the rest of the block."
    ),
}


def describe_decision(task: Task, node: Node) -> str:
    """What the block's function or expression answered, and what the block did with that."""
    role, name = node.routers[0].name, node.name
    if asked := task.noted(Evaluated):
        said = _describe_answer(asked[0], role, name)
    elif task.noted(Round):
        said = tr("The Loop of {node} has no end_condition.", node=name)
    else:
        said = tr("The {role} of {node} was not asked.", role=role, node=name)
    return join_sentences(said, _describe_effect(task, node))


def _describe_effect(task: Task, node: Node) -> str:
    for round in task.noted(Round):
        return tr(_ROUNDS[round.then], number=round.number, limit=round.max_iterations)
    if task.failure:
        return tr("So none of its steps ran.")
    if node.kind == "Router":
        has_picked = any(edge.label != NO_CHOICE for edge in task.edges)
        return "" if has_picked else tr("So no choice ran.")
    if node.routers[0].paths[True] in task.edges:
        return tr("So its steps ran.")
    return tr("So its steps were skipped.")


def describe_skip(run: Run, node: str, prefix: str) -> tuple[str, int, Task] | None:
    """Why a node was left out, with the step and the task behind that. The nearest cause counts."""
    found = [
        (note, number, task)
        for number, step in enumerate(run.history)
        for task in step.tasks
        for note in task.noted(Skipped)
        if node in note.nodes
    ]
    if not found:
        return None
    note, number, task = min(reversed(found), key=lambda each: len(each[0].nodes))
    by, failure = run.wiring.nodes[task.node], task.failure
    sentence = tr(
        _SKIPS[note.cause],
        node=node,
        by=task.node,
        step=prefix + str(number),
        decision=describe_decision(task, by) if by.routers else "",
        error=format_failure(failure.kind, failure.message) if failure else "",
    )
    return sentence.strip(), number, task


def _describe_answer(asked: Evaluated, role: str, node: str) -> str:
    who = {"role": role, "node": node}
    if asked.error:
        return tr(
            "The {role} of {node} failed. {error}", error=as_sentence(asked.error.rstrip()), **who
        )
    if asked.type_name == "coroutine":
        return tr("The {role} of {node} is async, and was not awaited.", **who)
    answer = format_value(asked.answer, 80)
    if outputs := asked.given.get("outputs"):
        return tr(
            "The {role} of {node} gave {answer} when the last output was {output}.",
            answer=answer,
            output=format_value(outputs[-1], 60),
            **who,
        )
    if asked.given:
        facts = (
            tr("{key} was {value}", key=key, value=format_value(value, 60))
            for key, value in asked.given.items()
        )
        return tr(
            "The {role} of {node} gave {answer} when {facts}.",
            answer=answer,
            facts=join_facts(facts),
            **who,
        )
    return tr("The {role} of {node} gave {answer}.", answer=answer, **who)
