"""Record what an evaluator, a selector or an end condition answered, before Agno reads that."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from agno.agent import Agent
from agno.team import Team
from agno.workflow import Workflow

from kit.record.code import name_of
from kit.record.notes import Evaluated
from kit.record.snapshot import snapshot
from kit.record.stored import Values
from kit.rules.running import task_of_another_engine
from kit.runners.agno.frames import current_frame
from kit.runners.agno.parts import is_block
from kit.runners.agno.visit import Visit
from kit.text.errors import format_error
from kit.text.translation import in_english


def spied(function: Any, is_async: bool, adopt: Callable[[Any], Any] | None) -> Any:
    """A function that behaves like this one. Agno gets what `adopt` makes of its answer."""
    if not callable(function):
        return function

    @wraps(function)
    def call(given: Any, **options: Any) -> Any:
        note = _noter(given, options)
        try:
            answer = function(given, **options)
        except Exception as error:
            note(error=error)
            raise
        note(answer)
        return adopt(answer) if adopt else answer

    @wraps(function)
    async def call_async(given: Any, **options: Any) -> Any:
        note = _noter(given, options)
        try:
            answer = await function(given, **options)
        except Exception as error:
            note(error=error)
            raise
        note(answer)
        return adopt(answer) if adopt else answer

    return call_async if is_async and inspect.iscoroutinefunction(function) else call


def evaluate_cel(visit: Visit, evaluate: Any, expression: str, context: Values) -> Any:
    """Agno turns an error of an expression into False, so it must be seen before that."""
    given = {key: snapshot(context[key]) for key in context if key in visit.node.code.mentions}
    try:
        answer = evaluate(expression, context)
    except Exception as error:
        visit.note(Evaluated(given, error=_cel_message(error.__cause__ or error)))
        raise
    kind = name_of(type(answer))
    plain = bool(answer) if kind == "BoolType" else str(answer) if kind == "StringType" else answer
    visit.note(_evaluated(given, plain))
    return answer


def answer_of(visit: Visit) -> Evaluated | None:
    return next((note for note in reversed(visit.notes) if isinstance(note, Evaluated)), None)


def _noter(given: Any, options: Values) -> Callable[..., None]:
    visit = task_of_another_engine.get()
    assert isinstance(visit, Visit)
    if isinstance(given, list):
        values = {"outputs": [output.content for output in given]}
    else:
        values = {"input": given.input, "previous_step_content": given.previous_step_content}
        values = {key: values[key] for key in values if key in visit.node.code.mentions}
    values = snapshot(values)

    def note(answer: Any = None, error: Exception | None = None) -> None:
        failed = Evaluated(values, error=in_english(format_error(error))) if error else None
        visit.note(failed or _evaluated(values, answer))

    return note


def _evaluated(given: Values, answer: Any) -> Evaluated:
    frame, unknown = current_frame.get(), []
    for pick in _picks(answer) if frame.part.kind == "Router" else ():
        name = pick.name if is_block(pick) else pick
        named = [
            part for part in frame.part.steps if isinstance(name, str) and part.given.name == name
        ]
        frame.picked += named[-1:]
        if not named and not is_block(pick):
            unknown.append(_plain(pick))
    return Evaluated(given, _plain(answer), name_of(type(answer)), unknown=tuple(unknown))


def _picks(answer: Any) -> list[Any]:
    return (
        [pick for each in answer for pick in _picks(each)] if isinstance(answer, list) else [answer]
    )


def _plain(answer: Any) -> Any:
    """The record holds no live step, and a step is known by its name."""
    if isinstance(answer, list):
        return [_plain(each) for each in answer]
    if inspect.iscoroutine(answer):
        return None
    if is_block(answer):
        return answer.name
    if isinstance(answer, (Agent, Team, Workflow)):
        return answer.name
    return name_of(answer) if callable(answer) else snapshot(answer)


def _cel_message(error: BaseException) -> str:
    """After its message, an error of CEL prints every variable."""
    return str(error.args[0] if error.args else error).partition(" (in activation")[0]
