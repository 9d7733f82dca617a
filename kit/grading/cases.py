"""For checks: try an answer on one input, and fail it with one sentence."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from kit.grading.causes import Cause
from kit.grading.tracebacks import cause_of, format_traceback, shorten
from kit.grading.verdict import Evidence
from kit.text.translation import tr, tr_as

# This is printed before each input, so that the output for the last input can be found.
NEXT_INPUT = "\x1e"
PRINTED_LENGTH = 1500  # A verdict shows at most this much of that output.


class Failure(BaseException):
    """Ends the checks. It is not an Exception, so that the engine and answers do not catch it."""

    def __init__(self, cause: str | Cause, evidence: Evidence) -> None:
        self.cause = cause
        self.evidence = evidence


class Comparison(NamedTuple):
    """Two values that a verdict shows one above the other."""

    what: str
    expected: str
    got: str


class Case:
    """One input that the answer is tried on. `given` describes it in the verdict."""

    latest_input = ""  # Shown if the answer has to be stopped.

    def __init__(self, given: str = "") -> None:
        self.given = Case.latest_input = shorten(given, 500)
        self.error: BaseException | None = None
        with suppress(ValueError):  # The answer may have closed it.
            print(end=NEXT_INPUT, file=sys.__stdout__)

    def fail(self, cause: str | Cause) -> NoReturn:
        raise Failure(cause, self.evidence())

    def require(self, condition: object, cause: str) -> None:
        if not condition:
            self.fail(cause)

    def require_equal(self, what: str, got: object, expected: object, cause: str) -> None:
        """Fail unless they are equal, and show both as "Expected WHAT" and "Your WHAT"."""
        if got != expected or isinstance(got, bool) != isinstance(expected, bool):
            comparison = Comparison(what, format_for_verdict(expected), format_for_verdict(got))
            raise Failure(cause, self.evidence(comparison))

    def evidence(self, *comparisons: Comparison) -> Evidence:
        facts = {}
        for what, expected, got in comparisons:
            # Translators: {what} is a key of the state, or a translated noun such as "question".
            facts[tr("Expected {what}", what=what)] = expected
            facts[tr("Your {what}", what=what)] = got
        if self.error is None:
            return Evidence(self.given, facts=facts)
        error, error_type = format_traceback(self.error), type(self.error).__name__
        return Evidence(self.given, facts=facts, error=error, error_type=error_type)


class Call(Case):
    """One call of the learner's function: its `result`, or the `error` that was caught."""

    result: Any = None

    def require_result(self, expected: object, cause: str) -> None:
        self.require_equal(tr_as("compared value", "result"), self.result, expected, cause)


def try_call(
    function: Callable[..., Any],
    *arguments: Any,
    given: str | None = None,
    catch: type[Exception] | tuple[type[Exception], ...] = (),
) -> Call:
    """Call a function. An exception fails the answer, unless it is one to `catch`.

    `given` describes the input, where the call itself would not read well.
    """
    written = f"{format_for_verdict(function)}({', '.join(map(format_for_verdict, arguments))})"
    call = Call(written if given is None else given)
    try:
        call.result = function(*arguments)
    except catch as error:
        call.error = error
    except (Exception, SystemExit) as error:
        call.error = error
        call.fail(cause_of(error))
    return call


def printed_for_last_input(output: str) -> str:
    """The end of what an answer printed since the checks gave it its last input."""
    return output[-PRINTED_LENGTH:].rpartition(NEXT_INPUT)[2].strip()


def format_for_verdict(value: object) -> str:
    """A value as a verdict shows it. A function is shown by its name."""
    name = getattr(value, "__name__", None) if callable(value) else None
    return shorten(name or repr(value))
