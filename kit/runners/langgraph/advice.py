"""Say how to fix the common errors of a LangGraph node that reads its arguments wrongly."""

from dataclasses import replace
from traceback import extract_tb
from typing import Any

from langgraph.store.base import BaseStore

from kit.record.run import Run
from kit.rules.error_notes import with_note
from kit.rules.reading import advice_on_reading
from kit.rules.state import StateClass
from kit.runners.langgraph.unstorable import with_unstorable_noted
from kit.runners.langgraph.wiring import state_class_of
from kit.text.errors import as_sentence
from kit.text.names import join_sentences
from kit.text.translation import tr


def with_advice(run: Run, app: Any, context: Any) -> Run:
    """The run, with the fix after its error's message if the cause is a known one."""
    failure = run.failure
    if not (failure and (error := failure.exception)):
        return run
    if advice := _advice_on_state(error, run, app) or _advice_on_none(error, app, context):
        message = join_sentences(as_sentence(failure.message), advice)
        failure = replace(failure, message=message, exception=with_note(error, advice))
    return with_unstorable_noted(replace(run, failure=failure), app)


def _advice_on_state(error: Exception, run: Run, app: Any) -> str | None:
    """The advice that the kit's engine gives, for the node or router that raised the error."""
    builder = app.builder
    for task in run.history[-1].tasks:
        if not (task.failure and task.failure.exception is error):
            continue
        spec, router = builder.nodes.get(task.node), task.failure.router
        if task.inner and task.inner.failure:
            return _advice_on_state(error, task.inner, spec.runnable)
        if task.send and not router:  # It was given the Send's payload, and not the state.
            return None
        annotated = builder.branches[task.node][router].input_schema if router else None
        cls = annotated or (spec.input_schema if spec else builder.state_schema)
        whole = state_class_of(builder, builder.state_schema)
        seen = whole if cls is builder.state_schema else state_class_of(builder, cls)
        if seen and whole:
            return advice_on_reading(error, seen, whole) or _advice_on_key(error, run, whole)
    return None


def _advice_on_key(error: Exception, run: Run, whole: StateClass) -> str | None:
    match error:
        case KeyError(args=[str(key)]) if key in whole.hints and key not in run.last_state:
            return tr(
                "The state has no {key!r} yet. Give it in the input, or write it in a node.",
                key=key,
            )
    return None


def _advice_on_none(error: Exception, app: Any, context: Any) -> str | None:
    """LangGraph's server supplies a store and a context, so an app written for it may have none."""
    if not (isinstance(error, AttributeError) and str(error).startswith("'NoneType' object")):
        return None
    line, name = extract_tb(error.__traceback__)[-1].line or "", error.name or ""
    if app.store is None and hasattr(BaseStore, name) and f"store.{name}" in line:
        return tr("The graph has no store. Compile it with builder.compile(store=InMemoryStore()).")
    if context is None and app.context_schema and f"context.{name}" in line:
        return tr(
            "The run has no context. Pass context={name}(...).", name=app.context_schema.__name__
        )
    return None
