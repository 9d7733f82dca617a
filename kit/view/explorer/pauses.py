"""Describe a run's pause for the page, and read the answer that a person types."""

import json
from ast import literal_eval
from contextlib import suppress
from typing import Any

from kit.record.stored import Values
from kit.text.values import format_in_full, format_value
from kit.view.explorer.turn import Turn
from kit.view.explorer.value_table import ValueTable
from kit.view.picture.result_line import asking_node

_SHORT_QUESTION = 160  # Characters. The result line may cut a longer one.
_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}


def describe_pause(turn: Turn, table: ValueTable) -> Values:
    """Say whether a node waits for an answer, and which answer led to this run."""
    run = turn.run
    is_asking = run is not None and asking_node(run) is not None
    question = run.question if run else None
    is_long = len(format_in_full(question, 2 * _SHORT_QUESTION)) > _SHORT_QUESTION
    return {
        "isAsking": is_asking,
        "question": table.describe(question) if is_long else None,
        "answered": _describe_answer(turn),
    }


def parse_typed(text: str) -> Any:
    """Read typed text as a Python or JSON value, or return the text if it is neither."""
    if (word := text.strip().lower()) in _CONSTANTS:
        return _CONSTANTS[word]
    for parse in (literal_eval, json.loads):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return parse(text.strip())
    return text


def _describe_answer(turn: Turn) -> str:
    if not (turn.paused and turn.paused.run):
        return ""
    if asking_node(turn.paused.run) is None:
        return "You let the run continue."
    answer = format_value(turn.answer, 120)
    if isinstance(turn.answer, str) and turn.answer:
        return f"You answered with the text {answer}. In an `if`, this text counts as true."
    return f"You answered {answer}."
