"""Start a rerun of a LangGraph app on a private thread, and go on from its stops."""

from typing import Any
from uuid import uuid4

from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint
from langgraph.types import Command, interrupt
from langsmith import tracing_context

from kit.record.calls import GraphCall
from kit.record.run import Run
from kit.record.steps import Pause
from kit.record.stored import Values, restore
from kit.reruns.matching import attempts_in
from kit.runners.langgraph import savers
from kit.runners.langgraph.execution import Execution
from kit.runners.langgraph.internals import ROOT
from kit.runners.langgraph.pauses import asked_by
from kit.runners.langgraph.reruns.models import answer_models
from kit.runners.langgraph.reruns.privacy import keep_private
from kit.runners.langgraph.reruns.reads import RecordedReads
from kit.runners.langgraph.reruns.tools import answer_tools
from kit.runners.langgraph.reruns.values import rebuilder_for
from kit.runners.langgraph.runner import check_config, without_address
from kit.runners.langgraph.storage import Storage
from kit.runners.langgraph.store_reads import recorded_read, watch_store_reads
from kit.runners.langgraph.thread_copy import ThreadCopy
from kit.runners.langgraph.watch import watched
from kit.runners.runner import Settings


class LangGraphRerunner:
    """Implements `Rerunner`. A run that is still in memory provides its config and its context."""

    def __init__(self, app: Any, run: Run, settings: Settings) -> None:
        check_config(settings.config)
        config, context = settings.config, settings.context
        self._max_steps = None
        if isinstance(run.continuation, Execution):
            self._max_steps = run.continuation.max_steps if config is None else None
            config = run.continuation.config if config is None else config
            context = run.continuation.context if context is None else context
        self._app, self._run, self._context = app, run, context
        self._config: Any = without_address(dict(config or {}))
        self.rebuilder = rebuilder_for(app)
        divert_langchain()

    def interrupt(self, question: Any) -> Any:
        return interrupt(question)

    def start(self, before: Values, input: Values, max_steps: int | None) -> Run:
        recorded_read.set(RecordedReads(self._run, self.rebuilder).take)
        merged = merge_configs(self._app.config, self._config)
        limit = self._max_steps
        # A node can read how many steps remain, so the limit is set in the way that it was.
        if not (
            limit or "recursion_limit" in self._config or merged.get("recursion_limit") == max_steps
        ):
            limit = max_steps
        thread = merged.get("configurable", {}).get("thread_id") or self._run.thread
        storage = self._storage(thread or f"whichway-{uuid4()}", before)
        app = self._app
        execution = Execution(
            app, watched(app), self._config, self._context, storage, max_steps=limit
        )
        with tracing_context(enabled=False):
            return execution.invoke(input.get(ROOT, input), earlier=None)

    def go_on(self, stopped: Run, pauses: list[Pause]) -> Run:
        assert isinstance(stopped.continuation, Execution)
        command: Command[Any] | None = None
        answers = _by_question_id(pauses, stopped)
        if pauses and (answers or pauses[0].update or pauses[0].goto):
            goto = list(self.rebuilder.rebuild(pauses[0].goto))
            command = Command(resume=answers or None, update=pauses[0].update, goto=goto)
        with tracing_context(enabled=False):
            return stopped.continuation.invoke(command, stopped)

    def edit(self, paused: Run, step: int, changes: Values) -> Run:
        with tracing_context(enabled=False):
            return paused.fork(step, changes)

    def _storage(self, thread: Any, before: Values) -> Storage:
        """A new thread in memory. The app keeps its store, whose writes `keep_private` takes."""
        users, saver = self._app.checkpointer, None
        has_saver = isinstance(users, BaseCheckpointSaver)
        if has_saver or before or any(task.earlier for task in self._run.tasks) or self._run.pauses:
            saver = ThreadCopy(users.serde if has_saver else None)
            _put_state(saver, thread, "", before)
            for namespace, inner in _first_inner_runs(self._run).items():
                _put_state(saver, thread, namespace, self.rebuilder.rebuild(restore(inner.before)))
        loop = savers.loop_of(self._app.store)
        return Storage(saver, thread, self._app.store, is_async=loop is not None, loop=loop)


def divert_langchain() -> None:
    watch_store_reads()  # This comes first, since `keep_private` wraps the same methods.
    answer_models()
    answer_tools()
    keep_private()


def _first_inner_runs(run: Run) -> dict[str, Run]:
    """The first run of each graph inside this one, by where `checkpointer=True` keeps its state."""
    found: dict[str, Run] = {}
    for address, (*_, attempt) in attempts_in(run.tasks):
        called = [call.inner for call in attempt.calls if isinstance(call, GraphCall)]
        for number, inner in enumerate(filter(None, [attempt.inner, *called])):
            # LangGraph gives a number to each graph that a task calls after its first.
            found.setdefault("|".join([*address, str(number)] if number else address), inner)
    return found


def _put_state(saver: ThreadCopy, thread: Any, namespace: str, values: Values) -> None:
    """Give a thread these values, as the end of an earlier turn would. No reducer is called."""
    if values:
        checkpoint = empty_checkpoint()
        versions = dict.fromkeys(values, saver.get_next_version(None, None))
        checkpoint["channel_values"], checkpoint["channel_versions"] = values, versions
        place: Any = {"configurable": {"thread_id": str(thread), "checkpoint_ns": namespace}}
        saver.put(place, checkpoint, {"source": "loop", "step": 0, "parents": {}}, versions)


def _by_question_id(pauses: list[Pause], paused: Run) -> dict[str, Any]:
    """Give each answer to a question of the node that got it, if possible to the same question."""
    waiting = [
        (task.node, each) for task in paused.history[-1].tasks for each in asked_by(task) if each.id
    ]
    answers = {}
    for pause in pauses:
        fitting = [each for each in waiting if pause.node in (each[0], None)]
        fitting.sort(key=lambda each: repr(each[1].value) != repr(pause.question))
        only_jumps = pause.answer is None and (pause.goto or pause.update)
        if fitting and not only_jumps:
            waiting = [each for each in waiting if each is not fitting[0]]
            answers[fitting[0][1].id] = pause.answer
    return answers
