"""For a workflow of blocks: say what each block decided, and why a step was left out."""

from kit.record.notes import Evaluated, Round, SkipCause, Skipped
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.wiring import Node
from kit.text.errors import format_failure
from kit.text.names import join_words
from kit.text.values import format_value

_ROUNDS = {
    "again": "So round {number} of at most {limit} was followed by another.",
    "done": "So the Loop ended after round {number}.",
    "at limit": "Round {number} was the last that max_iterations allows, so the Loop ended.",
    None: "A step had asked the workflow to stop, so the Loop ended after round {number}.",
}
_SKIPS: dict[SkipCause, str] = {
    "decision": "{node} did not run. In step {step}: {decision}",
    "stop": "{node} did not run, because a step returned stop=True. The workflow left its path "
    "at {by}, in step {step}.",
    "failure": "{node} did not run, because {by} failed in step {step}, and the rest of its block "
    "was skipped. {error}",
    "rejected": "{node} did not run, because the request for confirmation was rejected.",
    "cancelled": "{node} did not run, because the run was cancelled after step {step}.",
    "tool_pause": "{node} did not run. The agent of {by} paused for a tool, and after such a pause "
    "Agno leaves out the rest of the block.",
}


def describe_decision(task: Task, node: Node) -> str:
    """What the block's function or expression answered, and what the block did with that."""
    asked, role = next(iter(task.noted(Evaluated)), None), node.routers[0].name
    said = _describe_answer(asked, role, node.name) if asked else ""
    if rounds := task.noted(Round):
        then = _ROUNDS[rounds[0].then]
        said = said or f"The Loop of {node.name} has no end_condition."
        return f"{said} {then.format(number=rounds[0].number, limit=rounds[0].max_iterations)}"
    said = said or f"The {role} of {node.name} was not asked."
    if task.failure:
        return f"{said} So none of its steps ran."
    if node.kind == "Router":
        has_picked = any(edge.label != "no choice" for edge in task.edges)
        return said if has_picked else f"{said} So no choice ran."
    paths = node.routers[0].paths
    if paths[True] in task.edges:
        return f"{said} So its steps ran."
    return f"{said} So its steps were skipped."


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
    sentence = _SKIPS[note.cause].format(
        node=node,
        by=task.node,
        step=f"{prefix}{number}",
        decision=describe_decision(task, by) if by.routers else "",
        error=format_failure(failure.kind, failure.message) if failure else "",
    )
    return sentence.strip(), number, task


def _describe_answer(asked: Evaluated, role: str, node: str) -> str:
    if asked.error:
        return f"The {role} of {node} failed. {asked.error.rstrip('. ')}."
    if asked.type_name == "coroutine":
        return f"The {role} of {node} is async, and was not awaited."
    facts = [f"{key} was {format_value(value, 60)}" for key, value in asked.given.items()]
    if outputs := asked.given.get("outputs"):
        facts = [f"the last output was {format_value(outputs[-1], 60)}"]
    answer = format_value(asked.answer, 80)
    if facts:
        return f"The {role} of {node} gave {answer} when {join_words(facts)}."
    return f"The {role} of {node} gave {answer}."
