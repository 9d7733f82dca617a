"""Read the question of a paused workflow, and give Agno the answer in the form that it needs."""

from collections.abc import Mapping
from copy import copy, deepcopy
from typing import Any, Literal

from agno.run.requirement import RunRequirement

from kit.record.notes import Skipped
from kit.record.snapshot import snapshot
from kit.record.steps import Interrupt
from kit.runners.agno.run_log import RunLog
from kit.runners.agno.wiring import OUTPUT, key_of
from kit.text.names import join_names
from kit.text.translation import tr, tr_later
from kit.text.values import format_value

Kind = Literal["error", "tool", "review", "route", "fields", "confirmation"]

_ANSWERS: dict[Kind, str] = {
    "error": tr_later('Answer "retry" or "skip".'),
    "tool": tr_later(
        "Answer True or False for a tool that needs confirmation, a dict for one that needs "
        "input, or the result for one that runs outside. For several tools, give a list."
    ),
    "review": tr_later('Answer True, False, {"edit": new_content} or {"reject": feedback}.'),
    "route": tr_later("Answer with the name of a choice, or with a list of names."),
    "fields": tr_later("Answer with a dict of the fields."),
    "confirmation": tr_later("Answer True or False."),
}
_BEFORE_THE_STEP = ("route", "fields", "confirmation")


def note_pause(log: RunLog, result: Any) -> None:
    """Agno pauses before a step at the top of the workflow, or after what ran last."""
    kind, need = _need_of(result)
    if kind in _BEFORE_THE_STEP:
        log.start(log.root.steps[result.paused_step_index].name, [log.last])
    log.last.pause = Interrupt(_question(kind, need, log.last.node.name))


def answered(result: Any, answer: Any) -> Any:
    """A copy of Agno's paused result that holds the answer. A wrong answer raises ValueError."""
    result = copy(result)
    result.step_results = [copy(each) for each in result.step_results or ()]
    for name in ("step_requirements", "error_requirements"):
        setattr(result, name, [_copy_of(each) for each in getattr(result, name) or ()] or None)
    kind, need = _need_of(result)
    runs = result.step_executor_runs or []
    result.step_executor_runs = [deepcopy(run) if run.is_paused else run for run in runs]
    if not _fill_in(kind, need, answer):
        raise ValueError(
            tr(
                "{step!r} cannot take the answer {answer}. {advice}",
                step=need.step_name,
                answer=format_value(answer, 60),
                advice=tr(_ANSWERS[kind]),
            )
        )
    return result


def prepare_log(log: RunLog, result: Any, answer: Any) -> None:
    """Make the log ready for what Agno does with this answered result."""
    (kind, need), visit = _need_of(result), log.last
    is_rejected = getattr(need, "confirmed", None) is False
    goes_to_else = is_rejected and need.on_reject == "else" and need.step_type == "Condition"
    if kind in _BEFORE_THE_STEP and is_rejected and not goes_to_else:
        log.visits.pop()
        part = log.root.steps[result.paused_step_index]
        log.last.note(Skipped(tuple(part.nodes), "rejected"))
        log.last.left_by = "rejected"
        return
    visit.resumed_with += (snapshot(answer),)
    is_retry = kind == "error" and need.should_retry and not visit.node.boxes
    if kind in (*_BEFORE_THE_STEP, "tool") or is_retry:
        log.to_restart = visit
        return
    visit.pause = None
    if kind == "review":
        visit.left_by = "rejected" if is_rejected else "accepted"
        if need.edited_output is not None:
            edited = snapshot(need.edited_output)
            visit.writes |= {OUTPUT: edited, key_of(visit.node.name): edited}


def _need_of(result: Any) -> tuple[Kind, Any]:
    if result.error_requirements:
        return "error", result.error_requirements[-1]
    need = result.step_requirements[-1]
    if need.requires_executor_input:
        return "tool", need
    if need.is_post_execution:
        return "review", need
    if need.requires_route_selection:
        return "route", need
    return "fields" if need.requires_user_input else "confirmation", need


def _question(kind: Kind, need: Any, node: str) -> Any:
    match kind:
        case "error":
            return f'It failed: {need.error_message}. Answer "retry" or "skip".'
        case "tool":
            tools = [each.tool_execution for each in _open_tools(need)]
            return [{"tool": each.tool_name, "args": snapshot(each.tool_args)} for each in tools]
        case "review":
            message = need.output_review_message or need.confirmation_message
            return message or "Do you accept this output?"
        case "route":
            choices = need.available_choices
            return {"message": need.user_input_message, "choices": list(choices or ())}
        case "fields":
            fields = {each.name: each.field_type for each in need.user_input_schema or ()}
            return {"message": need.user_input_message, "fields": fields}
    return need.confirmation_message or f"May {node} run?"


def _fill_in(kind: Kind, need: Any, answer: Any) -> bool:
    """Only True confirms. A text such as "no" must never count as a yes."""
    match kind, answer:
        case ("confirmation" | "review", True):
            need.confirm()
        case ("confirmation" | "review", False):
            need.reject()
        case ("fields", False) if need.requires_confirmation:
            need.reject()
            need.requires_user_input = False
        case ("review", {"edit": content}):
            need.edit(content)
        case ("review", {"reject": feedback}):
            need.reject(feedback)
        case ("error", "retry" | "skip"):
            getattr(need, answer)()
        case ("fields", dict()):
            need.set_user_input(**answer)
            if need.requires_confirmation:
                need.confirm()
        case ("route", str() | [_, *_]):
            names = [answer] if isinstance(answer, str) else answer
            if any(name not in need.available_choices for name in names):
                raise ValueError(
                    tr("The choices are {choices}.", choices=join_names(need.available_choices))
                )
            need.select(*names)
        case ("tool", _):
            tools = _open_tools(need)
            answers = answer if isinstance(answer, list) else [answer] * len(tools)
            return len(answers) == len(tools) and all(map(_answer_tool, tools, answers))
        case _:
            return False
    return True


def _answer_tool(need: Any, answer: Any) -> bool:
    if need.needs_confirmation and isinstance(answer, bool):
        (need.confirm if answer else need.reject)()
    elif need.needs_user_input and isinstance(answer, Mapping):
        need.provide_user_input(dict(answer))
    elif need.needs_user_feedback and isinstance(answer, Mapping):
        need.provide_user_feedback(dict(answer))
    elif need.needs_external_execution:
        need.set_external_execution_result(answer)
    else:
        return False
    return True


def _open_tools(need: Any) -> list[Any]:
    """A database gives these back as dicts, and Agno takes them in either form."""
    need.executor_requirements = [
        RunRequirement.from_dict(each) if isinstance(each, dict) else each
        for each in need.executor_requirements or ()
    ]
    return [each for each in need.executor_requirements if not each.is_resolved()]


def _copy_of(need: Any) -> Any:
    """The step's input and output hold the user's values, which may refuse to be copied."""
    kept = (getattr(need, name, None) for name in ("step_input", "step_output"))
    return deepcopy(need, {id(each): each for each in kept if each is not None})
