"""Describe an exception for a learner: its cause, and only the lines of their own answer."""

import re
import sys
from collections.abc import Iterable
from linecache import getline
from traceback import format_exception_only, walk_stack, walk_tb
from types import FrameType

from kit.grading.causes import Cause
from kit.text.terminal import columns
from kit.text.translation import tr
from kit.text.values import truncate, without_addresses

ANSWER_FILE = "<your answer>"

_MOST_LINES = 5
_COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>")


def cause_of(error: BaseException) -> Cause:
    """The cause of a verdict for an exception that the answer raised."""
    if isinstance(error, SyntaxError) and error.filename == ANSWER_FILE:
        is_magic = (error.text or "").lstrip().startswith(("%", "!"))
        return Cause("magic_line" if is_magic else "syntax_error")
    if isinstance(error, SystemExit):
        return Cause("exited")
    if type(error) is NameError:
        return Cause("undefined_name")
    if isinstance(error, MemoryError):
        return Cause("out_of_memory")
    return Cause("raised", {"error": type(error).__name__})


def format_traceback(error: BaseException) -> str:
    """The learner's lines that led to an exception, then the exception."""
    if isinstance(error, SyntaxError) and error.filename == ANSWER_FILE:
        place = _place(error.lineno or 0, "<module>")
        text = (error.text or "").rstrip()
        caret = " " * (columns(place) + (error.offset or 1) - 1) + "^"
        return f"{shorten(place + text)}\n{shorten(caret)}\n{type(error).__name__}: {error.msg}"
    words = "".join(format_exception_only(error))
    words = re.sub(r"^(kit|pydantic_core)\.[\w.]+\.|\n *For further information .*", "", words)
    words = re.sub(r"\nDuring task with name .*", "", words)  # LangGraph's note, with a random id.
    return f"{learners_lines(error)}\n{shorten(words, 800)}".strip()


def learners_lines(error: BaseException) -> str:
    return _answer_lines(walk_tb(error.__traceback__))


def running_lines() -> str:
    """Where in the answer some thread is at this moment."""
    stacks = (reversed(list(walk_stack(frame))) for frame in sys._current_frames().values())
    return next(filter(None, map(_answer_lines, stacks)), "")


def shorten(text: str, most: int = 300) -> str:
    """Truncate a text, and remove memory addresses and characters that cannot be printed."""
    text = without_addresses(text).encode(errors="backslashreplace").decode()
    return truncate(text, most)


def _answer_lines(stack: Iterable[tuple[FrameType, int]]) -> str:
    lines: list[str] = []
    function = "<module>"
    for frame, number in stack:
        code = frame.f_code
        if code.co_filename == ANSWER_FILE and number:
            if code.co_name in _COMPREHENSIONS:  # Only Python 3.11 gives these a frame.
                del lines[-1:]
            else:
                function = code.co_name
            lines.append(shorten(_place(number, function) + getline(ANSWER_FILE, number).strip()))
    return "\n".join(list(dict.fromkeys(lines))[-_MOST_LINES:])  # Recursion repeats its lines.


def _place(line: int, function: str) -> str:
    """What stands before a line of the answer."""
    if function == "<module>":
        return tr("line {number}: ", number=line)
    return tr("line {number}, in {function}: ", number=line, function=function)
