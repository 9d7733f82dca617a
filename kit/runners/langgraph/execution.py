"""Let LangGraph run an app on one thread: from an input, from a pause or from a fork."""

from contextvars import copy_context
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from langchain_core.runnables.config import merge_configs
from langgraph.types import Command

from kit.concurrency.callers_loop import wait_for
from kit.record.message_copies import MessageCopies
from kit.record.run import Run
from kit.record.secrets import secret_settings
from kit.record.snapshot import is_same
from kit.record.steps import Interrupt
from kit.record.stored import Values
from kit.rules.stopping import as_error
from kit.runners.langgraph import fork, savers
from kit.runners.langgraph.advice import with_advice
from kit.runners.langgraph.called_graphs import watch_called_graphs
from kit.runners.langgraph.calls import CallRecorder, call_recorder
from kit.runners.langgraph.conversation_recorder import ConversationRecorder
from kit.runners.langgraph.internals import RUNTIME, UnsupportedLangGraph
from kit.runners.langgraph.pauses import TakenAnswer, open_pauses, pauses_ended_by, taken_answers
from kit.runners.langgraph.refusals import HeldAnswer
from kit.runners.langgraph.run_log import RunLog
from kit.runners.langgraph.storage import Storage
from kit.runners.langgraph.store_reads import watch_store_reads
from kit.runners.langgraph.task_log import TaskLog
from kit.runners.langgraph.threads.shown_wiring import widened
from kit.runners.langgraph.watch import WatchedGraph
from kit.runners.langgraph.wrappers import current_run, rerouted_tasks
from kit.text.errors import format_error
from kit.text.names import join_sentences, suggest
from kit.text.translation import tr, tr_later

Config = dict[str, Any]


@dataclass(frozen=True)
class Execution:
    """Runs the app on one thread until it stops. Every run goes through `invoke`.

    It also implements `Continuation` for the Run it makes, since it knows the checkpoints.
    """

    app: Any
    graph: WatchedGraph
    config: Config
    context: Any
    storage: Storage
    # The entries of a config that name the checkpoint to start at. Empty for the newest one.
    address: Config = field(default_factory=dict)
    max_steps: int | None = None
    checkpoints: tuple[Config, ...] = ()  # The config of the checkpoint after each applied step.
    messages: MessageCopies = field(default_factory=MessageCopies)

    def invoke(self, input: Any, earlier: Run | None) -> Run:
        """Run the app and return the record, which continues `earlier` if that is given."""
        noted = list(self.checkpoints)  # The checkpointer adds the config of each new checkpoint.
        app, config = self._app_and_config(noted)
        started_at = perf_counter() - (earlier.history[-1].ended if earlier else 0)
        log = RunLog(self.graph.facts, self.max_steps, started_at, self.messages)
        if earlier:
            log.continue_from(earlier)
        open_before = earlier.open_before if earlier else ()
        taken: list[TakenAnswer] = []
        watch_called_graphs()
        watch_store_reads()
        variables, error = copy_context(), None
        variables.run(current_run.set, log)
        variables.run(call_recorder.set, CallRecorder())
        variables.run(taken_answers.set, taken if isinstance(input, Command) else None)
        # The log has every state and update, so LangGraph need not make them as output too.
        options = {"context": self.context, "stream_mode": []}
        try:
            if not earlier and not self.storage.is_empty:
                open_before = open_pauses(self._call(app, "get_state", config))
            variables.run(self._call, app, "invoke", input, config, **options)
        except UnsupportedLangGraph:
            raise
        except BaseException as raised:
            if not isinstance(error := as_error(raised), Exception):
                raise

        limit = merge_configs(app.config, config).get("recursion_limit")  # type: ignore[arg-type]
        run = log.finish(error, limit)
        if error and run is earlier:  # No task started.
            raise ValueError(
                tr("LangGraph refused to start. {error}", error=format_error(error))
            ) from error
        assert run is not None
        run = with_advice(run, self.app, self.context)
        if earlier and earlier.wiring.is_partial:
            run = replace(run, wiring=widened(run.wiring, earlier.wiring))
        return replace(
            run,
            pauses=(*earlier.pauses, *pauses_ended_by(input, earlier, taken)) if earlier else (),
            open_before=open_before,
            secrets=secret_settings(self.app.config, self.config, self.context),
            thread=str(self.storage.thread) if self.storage.is_users_thread else None,
            continuation=replace(self, address={}, checkpoints=tuple(noted)),
        )

    def resume(self, run: Run, answer: Any) -> Run:
        self._require_checkpoints(
            tr_later("This run cannot be resumed, because its graph has no checkpointer.")
        )
        pauses = [task.pause for task in run.history[-1].tasks if task.pause and task.pause.id]
        if not pauses and answer not in (None, True):
            raise ValueError(
                tr(
                    "This run stopped at interrupt_before or interrupt_after, so no node is "
                    "waiting for the answer {answer!r}. To go on, call run.resume(None).",
                    answer=answer,
                )
            )
        onward = replace(self, storage=self.storage.branched(), address={})
        if self.storage.others_can_write:
            onward._require_no_change_since(run)
        if not pauses:
            return onward.invoke(None, run)
        return onward._answer(Command(resume={pauses[0].id: answer}), run)

    def fork(self, run: Run, step: int, changes: Values) -> Run:
        """A fork is an experiment, so it never writes to the user's thread or store."""
        self._require_checkpoints(
            tr_later("This run cannot be forked, because its graph has no checkpointer.")
        )
        builder = self.app.builder
        keys = builder.channels if step else builder.schemas[builder.input_schema]
        for key in changes:
            if key not in keys:
                refusal = (
                    tr("The state has no key {key!r}.", key=key)
                    if step
                    else tr("The input has no key {key!r}.", key=key)
                )
                raise ValueError(join_sentences(refusal, suggest(key, keys)))
        if len(self.checkpoints) != sum(each.applied for each in run.history):
            raise ValueError(
                tr(
                    "This run cannot be forked, because it has no checkpoint for each step. Run "
                    "it again without durability='exit'."
                )
            )

        wiring = run.wiring
        logs = {
            name: TaskLog(
                wiring.nodes[name], wiring, keys, 0, ConversationRecorder(), self.messages
            )
            for name in run.history[step].nodes
        }
        address = self.checkpoints[step]["configurable"]
        private = replace(self, storage=self.storage.private(), address=address)
        private.storage.saver.forget_step_after(self.checkpoints[step])
        app, config = private._app_and_config([])
        config["configurable"][RUNTIME] = fork.runtime_for_routers(app, self.context)
        context = copy_context()
        context.run(rerouted_tasks.set, logs)
        try:
            changes = fork.with_messages(self.app, changes)
            updates = fork.updates_for(run, step, changes)
            start = context.run(private._call, app, "bulk_update_state", config, updates)
        except Exception as error:
            raise ValueError(
                tr("LangGraph refused the changes. {error}", error=format_error(error))
            ) from error
        checkpoints = (*self.checkpoints[:step], start)
        private = replace(private, address=start["configurable"], checkpoints=checkpoints)
        return private.invoke(None, fork.edited(run, step, changes, logs))

    def _answer(self, command: Command[Any], paused: Run) -> Run:
        """Resume. If the app refuses the answer, the thread stays paused for another one."""
        storage, held = self.storage, HeldAnswer(savers.for_any_loop(self.storage.saver))
        run = None
        try:
            run = replace(self, storage=replace(storage, saver=held.saver)).invoke(command, paused)
        finally:
            for call in held.left_to_store(has_failed=run is None or run.outcome == "failed"):
                self._call(savers.for_any_loop(storage.saver), "put_writes", *call)
        assert isinstance(run.continuation, Execution)
        return replace(run, continuation=replace(run.continuation, storage=storage))

    def _require_checkpoints(self, refusal: str) -> None:
        if self.storage.saver is None:
            fix = tr("Compile the graph with checkpointer=InMemorySaver(), and run it again.")
            raise ValueError(join_sentences(tr(refusal), fix))

    def _require_no_change_since(self, run: Run) -> None:
        app, config = self._app_and_config([])
        latest = self._call(app, "get_state", config)
        waiting = {each.id: each.value for each in latest.interrupts}
        asked = [task.pause for task in run.history[-1].tasks if task.pause and task.pause.id]
        newest = latest.config["configurable"]["checkpoint_id"]
        has_moved = any(
            each["configurable"]["checkpoint_id"] != newest for each in self.checkpoints[-1:]
        )
        if has_moved or not all(self._is_waiting(pause, waiting) for pause in asked):
            raise ValueError(
                tr(
                    "The thread {thread!r} has gone on since this pause, so it cannot be answered "
                    "again. Read the thread again, or fork this run at an earlier step.",
                    thread=self.storage.thread,
                )
            )

    def _is_waiting(self, pause: Interrupt, waiting: dict[str | None, Any]) -> bool:
        """The questions of one node have one id, so their values must tell them apart."""
        if pause.id not in waiting:
            return False
        serde = self.storage.saver.serde
        can_compare = is_same(serde.loads_typed(serde.dumps_typed(pause.value)), pause.value)
        return not can_compare or is_same(waiting[pause.id], pause.value)

    def _app_and_config(self, noted: list[Config]) -> tuple[Any, Config]:
        app, config, storage = self.graph.copy_of(self.app), self.config.copy(), self.storage
        app.store = storage.store
        if self.max_steps:
            config["recursion_limit"] = self.max_steps + 1
        if storage.saver:
            app.checkpointer = savers.noting_checkpoints(savers.for_any_loop(storage.saver), noted)
            place = {"thread_id": storage.thread, **self.address}
            config["configurable"] = {**config.get("configurable", {}), **place}
        return app, config

    def _call(self, owner: Any, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method of the app or its checkpointer, or the async twin if one is needed."""
        if self.graph.needs_async or self.storage.is_async:
            return wait_for(getattr(owner, f"a{method}")(*arguments, **options), self.storage.loop)
        return getattr(owner, method)(*arguments, **options)
