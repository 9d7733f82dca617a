"""The rerun that is in progress. It answers each call from the record, or stops the run."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, NoReturn

from kit.record.calls import Call, ToolCall
from kit.record.failure import Failure
from kit.record.run import Run
from kit.reruns.errors import error_for
from kit.reruns.guessed_calls import with_guessed_calls
from kit.reruns.matching import Match, RecordedCalls
from kit.reruns.values import Rebuilder, UnknownClass
from kit.rules.call_log import OpenCall
from kit.rules.running import running_task
from kit.rules.stopping import Stop
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_later
from kit.text.values import format_value

_MISSING = {
    "model": tr_later(
        "The node {node!r} called the model {name!r}, and the record has no reply for that call. "
        "The last message was {input}."
    ),
    "tool": tr_later(
        "The node {node!r} called the tool {name!r} with {input}, and the record has no result "
        "for that call."
    ),
}
_RECORD_AGAIN = tr_later("If the app is meant to do this now, record a new run with observe.")
_ONLY_MESSAGES = tr_later(
    "This record has only the replies and results that were written to the state as messages. To "
    "get all the calls, run the app with observe, and rerun that run."
)


class RerunError(RuntimeError):
    """The app did something that a rerun cannot answer, or must not allow."""


class ActiveRerun:
    def __init__(self, run: Run, rebuilder: Rebuilder, interrupt: Callable[[Any], Any]) -> None:
        self.run = run if "calls" in run.observed else with_guessed_calls(run)
        self.rebuilder = rebuilder
        self.failure: Failure | None = None  # The first reason to stop.
        self.is_over = False
        self.private: dict[int, tuple[Any, Any]] = {}  # Stores and the like, with their copies.
        self._interrupt = interrupt
        self._calls = RecordedCalls(self.run)

    def match(self, opened: OpenCall) -> Match:
        """The recorded call that answers a call which has just started."""
        return self._calls.take(opened.log, opened.call) or self._refuse_missing(opened.call)

    def _refuse_missing(self, call: Call) -> NoReturn:
        given = call.input[-1].text if call.kind == "model" and call.input else call.input
        details = {"node": call.node, "name": call.name, "input": format_value(given, 200)}
        advice = _RECORD_AGAIN if "calls" in self.run.observed else _ONLY_MESSAGES
        self.stop(join_sentences(tr(_MISSING[call.kind], **details), tr(advice)))

    def tool_result(self, opened: OpenCall, function: Any) -> tuple[ToolCall, Any]:
        """Do what a tool did: ask its questions, and then raise its error or give its result."""
        recorded, questions = self.match(opened)
        assert isinstance(recorded, ToolCall)
        assert isinstance(opened.call, ToolCall)
        opened.call = replace(opened.call, calls=recorded.calls)  # They do not run again either.
        for question in questions:
            self._interrupt(self.rebuilder.rebuild(question, is_strict=False))
        self.raise_as(recorded)
        self.rebuilder.add_result_of(function)
        return recorded, self.rebuilt(recorded.output)

    def raise_as(self, recorded: Call) -> None:
        """Raise the error of a call that failed. Stop if the call has no end to repeat."""
        if recorded.ending == "raised" and recorded.failure:
            raise error_for(recorded.failure)
        if recorded.ending in ("cancelled", "paused") and recorded.output is None:
            self.stop(
                tr(
                    "The call of {name!r} in the node {node!r} never ended in the recorded run, "
                    "so the record has no result for it. {advice}",
                    name=recorded.name,
                    node=recorded.node,
                    advice=tr(_RECORD_AGAIN),
                )
            )

    def rebuilt(self, value: Any) -> Any:
        """A recorded value as the app knows it."""
        try:
            return self.rebuilder.rebuild(value)
        except UnknownClass as error:
            self.stop(*error.args)

    def refuse_unrecorded(self, name: str) -> NoReturn:
        self.stop(
            tr(
                "The app called {name!r} in a thread of its own, where no call is recorded. Start "
                "that thread with contextvars.copy_context().run, or use batch, and record again.",
                name=name,
            )
        )

    def stop(self, message: str) -> NoReturn:
        error, task = RerunError(message), running_task()
        self.failure = self.failure or Failure.of(error, task.call_log.node if task else None)
        raise Stop(error)


active_rerun: ContextVar[ActiveRerun | None] = ContextVar("active_rerun", default=None)
# True while a rerun's private copy of a store, or the like, serves a request.
in_private_copy = ContextVar("in_private_copy", default=False)
