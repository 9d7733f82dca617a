"""Add a note to a user's exception, without changing the error of an earlier run."""

from collections.abc import Iterable
from contextlib import suppress

from kit.record.failure import Failure

_IS_KEPT = "_kept_by_a_run"


class _EngineNote(str):
    """A note from the engine. Its type tells it from the notes that the user added."""


def with_note(error: Exception, note: str) -> Exception:
    """Add a note, and return the exception that has it.

    A program may raise one exception object again and again. If an earlier run has kept that
    object, the note goes on a copy.
    """
    if _IS_KEPT in vars(error):
        with suppress(TypeError):  # Some exceptions that are written in C or Rust refuse a copy.
            error = copy_without_engine_notes(error)
    if note not in (notes := getattr(error, "__notes__", [])):
        vars(error)["__notes__"] = [*notes, _EngineNote(note)]
    return error


def protect_from_later_notes(failures: Iterable[Failure | None]) -> None:
    """Mark the exceptions of a run that has ended, so that no later run adds notes to them."""
    for failure in filter(None, failures):
        vars(failure.error)[_IS_KEPT] = True


def copy_without_engine_notes(error: Exception) -> Exception:
    copy = type(error).__new__(type(error), *error.args)  # Its `__init__` may need other arguments.
    copy.args, copy.__cause__, copy.__context__ = error.args, error.__cause__, error.__context__
    own_notes = [each for each in getattr(error, "__notes__", []) if type(each) is not _EngineNote]
    vars(copy).update(vars(error), __notes__=own_notes)
    vars(copy).pop(_IS_KEPT, None)
    return copy.with_traceback(error.__traceback__)
