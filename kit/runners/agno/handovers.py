"""Note what is odd about the content that a step is given, or that it returns."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from kit.record.failure import Failure
from kit.record.notes import BrokenReply, Given
from kit.runners.agno.visit import Visit


def note_input(visit: Visit, before: Visit, step_input: Any) -> None:
    """A function gets the last content before it. An agent also gets each branch of a Parallel."""
    outputs = step_input.previous_step_outputs
    if not outputs:
        return
    gets_all = visit.node.is_agent or visit.node.subgraph is not None
    last = next(reversed(outputs.values()))
    ends = list(_ends(last))
    for each in ends if gets_all else ends[-1:]:
        name = _maker(visit, each)
        if not each.success and each.executor_type != "function":
            visit.note(Given("error_text", (name,), str(each.content)))
        elif each is last and each.step_type in ("Condition", "Router"):
            visit.note(Given("status_text", (name,), str(each.content)))
        elif _has_a_result(before) and name != before.node.name and _is_known(visit, each):
            visit.note(Given("old_output", (before.node.name, name)))
        elif visit.node.is_agent and name == visit.node.name and not ends[1:]:
            visit.note(Given("own_output", (name,)))
    others = [each for each in ends[:-1] if each.content and each.step_type == "Step"]
    if others and not gets_all:
        visit.note(Given("last_branch", tuple(_maker(visit, each) for each in [*others, ends[-1]])))


def note_output(visit: Visit, step: Any, output: Any) -> None:
    visit.shared.makers[id(output)] = output, visit.node.name
    if not output.success and not visit.failure:
        failed = [call.failure for call in visit.call_log.recorded()[-1:] if call.failure]
        message = str(output.error or output.content)
        kind = "AgentError" if visit.node.is_agent else "StepOutput(success=False)"
        visit.failure = failed[0] if failed else Failure(kind, message, visit.node.name)
    agent = step.active_executor
    schema = getattr(agent, "output_schema", None) if visit.node.is_agent else None
    is_checked = isinstance(schema, type) and issubclass(schema, BaseModel) and agent.parse_response
    if schema and is_checked and output.success and not isinstance(output.content, schema):
        visit.note(BrokenReply(schema.__name__))


def _has_a_result(before: Visit) -> bool:
    """Did a plain step with a result run just before? The next input should then be its own."""
    is_plain = before.node.kind == "Step" and not before.node.subgraph
    return is_plain and bool(before.writes) and not (before.left_by or before.failure)


def _is_known(visit: Visit, output: Any) -> bool:
    return id(output) in visit.shared.makers


def _maker(visit: Visit, output: Any) -> str:
    known = visit.shared.makers.get(id(output))
    return known[1] if known else str(output.step_name or "an earlier step")


def _ends(output: Any) -> Iterator[Any]:
    """The innermost outputs with which a block ended: one for each branch of a Parallel."""
    if not output.steps:
        yield output
    for each in (output.steps or [])[0 if output.step_type == "Parallel" else -1 :]:
        yield from _ends(each)
