"""Make the record of one task from the writes that a checkpointer stored for it."""

import re
from ast import literal_eval
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from kit.record.failure import Failure
from kit.record.run import Run
from kit.record.steps import Interrupt, Send, Task
from kit.record.wiring import Wiring
from kit.runners.langgraph.checkpoints import SavedTask, other_wiring
from kit.runners.langgraph.functions import never_returns_a_goto
from kit.runners.langgraph.internals import ERROR, GO_TO, INTERRUPT, RESUME
from kit.runners.langgraph.writes import decisions_in, edges_of, is_error_edge, update_in
from kit.text.names import END, code_name


def task_from(
    saved: SavedTask, wiring: Wiring, keys: Collection[str], send: Send | None, inner: Run | None
) -> Task:
    node, marks = wiring.nodes[saved.node], dict(saved.writes)
    answers = marks.get(RESUME, [])
    task = Task(
        node.name,
        began=0.0,
        ended=0.0,
        writes=update_in(saved.writes, keys),
        edges=(),
        send=send,
        inner=inner,
        resumed_with=tuple(answers) if isinstance(answers, list) else (answers,),
    )
    # An error or a question stays stored after the task has run again and finished.
    has_finished = bool(marks.keys() - {ERROR, INTERRUPT, RESUME, "__error_source_node__"})
    written = {channel.removeprefix(GO_TO) for channel in marks if channel.startswith(GO_TO)}
    if ERROR in marks and not (has_finished and saved.was_applied):
        handlers = tuple(filter(is_error_edge, node.edges))
        return task._replace(failure=_failure_from(marks[ERROR], node.name), edges=handlers)
    if not has_finished and INTERRUPT in marks:
        asked = marks[INTERRUPT]
        first = asked[0] if isinstance(asked, list | tuple) else asked
        return task._replace(pause=Interrupt(first.value, first.id))
    if not has_finished:
        return task._replace(pause=Interrupt(None)) if inner and inner.outcome == "paused" else task

    for edge in node.edges:
        if edge.kind == "static" and edge.target not in (END, *written):
            raise other_wiring(
                f"it had no edge from {code_name(node.name)} to {code_name(edge.target)}"
            )
    decisions, notes = decisions_in(saved.writes, node, wiring)
    gotos = [edge.target for each in decisions if each.router is None for edge in each.edges]
    if gotos and node.gotos is None and never_returns_a_goto(node.code):
        edge_name = f"from {code_name(node.name)} to {code_name(gotos[0])}"
        raise other_wiring(f"it took an edge {edge_name}, which this graph does not have")
    return task._replace(edges=edges_of(node, decisions), decisions=decisions, notes=notes)


def _failure_from(stored: Any, node: str) -> Failure:
    """A checkpointer stores an exception as its `repr`, such as `ValueError('too large')`."""
    text = repr(stored) if isinstance(stored, BaseException) else str(stored)
    call = re.fullmatch(r"(\w+)\((.*)\)", text, flags=re.DOTALL)
    if call is None:
        return Failure("Exception", text, node)
    kind, message = call.groups()
    with suppress(ValueError, SyntaxError):
        message = f"{literal_eval(message)}" if kind != "KeyError" else message
    return Failure(kind, message, node)
