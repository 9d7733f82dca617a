"""The exception with which a rerun repeats a recorded failure."""

from ast import literal_eval
from contextlib import suppress

from kit.record.failure import Failure
from kit.rules.error_notes import copy_without_engine_notes


def error_for(failure: Failure) -> Exception:
    """A new exception, which the app's `except` clauses treat as they did the recorded one."""
    if not failure.exception:
        return _stand_in(failure)
    with suppress(TypeError):  # Some exceptions that are written in C or Rust refuse a copy.
        return copy_without_engine_notes(failure.exception).with_traceback(None)
    return failure.exception


def _stand_in(failure: Failure) -> Exception:
    """For an error of which a file has only the name and the message.

    It derives from each class of that name that is already imported, such as the RateLimitError
    of two providers. Their constructors do not run, so it has none of their fields.
    """
    arguments: list[object] = [failure.wording] if failure.message else []
    if failure.kind == "KeyError":  # Its message is the `repr` of its key.
        with suppress(ValueError, SyntaxError):
            arguments = [literal_eval(failure.message)]
    members = {
        "__module__": __name__,
        "__init__": Exception.__init__,
        "__str__": lambda _: failure.message,
    }

    def derived_from(*bases: type) -> Exception:
        error: Exception = type(failure.kind, (*bases, Exception), members)(*arguments)
        return error

    named = _classes_named(failure.kind)
    for bases in [named, *([each] for each in named)]:
        with suppress(TypeError):  # These classes cannot be combined, or cannot be derived from.
            return derived_from(*bases)
    return derived_from()


def _classes_named(name: str) -> list[type]:
    """Each comes before the classes that it derives from."""
    classes: list[type] = [Exception]
    for cls in classes:  # The list grows as it is read.
        classes += type.__subclasses__(cls)
    found = [cls for cls in classes[1:] if cls.__name__ == name and cls.__module__ != __name__]
    return sorted(dict.fromkeys(found), key=lambda cls: -len(cls.__mro__))
