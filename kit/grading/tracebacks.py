"""An exception as a learner should see it: one sentence, and their own lines only."""

import re
import sys
from collections.abc import Iterable
from linecache import getline
from traceback import format_exception_only, walk_stack, walk_tb
from types import FrameType

from kit.text.values import truncate, without_addresses

ANSWER_FILE = "<your answer>"

_MOST_LINES = 5


def cause_of(error: BaseException) -> str:
    """One sentence, free of line numbers and of the learner's own names and values."""
    if isinstance(error, SyntaxError) and error.filename == ANSWER_FILE:
        if (error.text or "").lstrip().startswith(("%", "!")):
            return "A line that starts with `%` or `!` is not Python. Give it a cell of its own."
        return "Your code has a syntax error, so none of it ran."
    if isinstance(error, SystemExit):
        return "Your code exits Python before the checks are done. Take the `exit` call out."
    if type(error) is NameError:
        return (
            "Your code uses a name that it does not define. An exercise stands alone and cannot "
            "see other cells: check the spelling, or define or import the name here."
        )
    if isinstance(error, MemoryError):
        return "Your code asked for more memory than there is."
    return f"Your code raised `{type(error).__name__}`."


def format_traceback(error: BaseException) -> str:
    """The learner's lines that led to an exception, then the exception."""
    if isinstance(error, SyntaxError) and error.filename == ANSWER_FILE:
        place = f"line {error.lineno}: "
        text = (error.text or "").rstrip()
        caret = " " * (len(place) + (error.offset or 1) - 1) + "^"
        return f"{shorten(place + text)}\n{shorten(caret)}\n{type(error).__name__}: {error.msg}"
    words = "".join(format_exception_only(error))
    words = re.sub(r"^(kit|pydantic_core)\.[\w.]+\.|\n *For further information .*", "", words)
    return f"{learners_lines(error)}\n{shorten(words, 800)}".strip()


def learners_lines(error: BaseException) -> str:
    return _answer_lines(walk_tb(error.__traceback__))


def running_lines() -> str:
    """Where in the answer some thread is at this moment."""
    stacks = (reversed(list(walk_stack(frame))) for frame in sys._current_frames().values())
    return next(filter(None, map(_answer_lines, stacks)), "")


def shorten(text: str, most: int = 300) -> str:
    """Text that is fit to show, and the same from one run to the next."""
    text = without_addresses(text).encode(errors="backslashreplace").decode()
    return truncate(text, most)


def _answer_lines(stack: Iterable[tuple[FrameType, int]]) -> str:
    lines = []
    for frame, number in stack:
        code = frame.f_code
        if code.co_filename == ANSWER_FILE and number:
            inside = "" if code.co_name == "<module>" else f", in {code.co_name}"
            lines.append(shorten(f"line {number}{inside}: {getline(ANSWER_FILE, number).strip()}"))
    return "\n".join(list(dict.fromkeys(lines))[-_MOST_LINES:])  # Recursion repeats its lines.
