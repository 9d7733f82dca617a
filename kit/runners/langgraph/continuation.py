"""Call LangGraph on one thread, and continue the run from there by a resume or a fork."""

from contextvars import copy_context
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from langchain_core.runnables.config import merge_configs
from langgraph.types import Command

from kit.concurrency.threads import EventLoop
from kit.record.message_copies import MessageCopies
from kit.record.run import Run
from kit.record.stored import Values
from kit.runners.langgraph import fork, savers
from kit.runners.langgraph.advice import with_advice
from kit.runners.langgraph.called_graphs import watch_called_graphs
from kit.runners.langgraph.calls import CallRecorder, call_recorder
from kit.runners.langgraph.copies import ConversationRecorder
from kit.runners.langgraph.internals import RUNTIME, UnsupportedLangGraph
from kit.runners.langgraph.pauses import TakenAnswer, open_pauses, pauses_ended_by, taken_answers
from kit.runners.langgraph.run_log import RunLog
from kit.runners.langgraph.task_log import TaskLog
from kit.runners.langgraph.watch import WatchedGraph
from kit.runners.langgraph.wrappers import current_run, rerouted_tasks
from kit.text.errors import format_error
from kit.text.names import suggest

Config = dict[str, Any]


@dataclass(frozen=True)
class ThreadContinuation:
    """Calls the app on one thread. Every run goes through `invoke`, also the first one.

    The Run then keeps this object as its `continuation`, since it knows where the checkpoints are.
    """

    app: Any
    graph: WatchedGraph
    config: Config
    context: Any
    saver: Any  # None if the app has no checkpointer.
    thread: Any
    is_private: bool  # The thread is in the kit's own checkpointer, and not in the user's.
    max_steps: int | None = None
    checkpoints: tuple[Config, ...] = ()  # The config of the checkpoint after each applied step.
    messages: MessageCopies = field(default_factory=MessageCopies)

    def invoke(self, input: Any, earlier: Run | None, start: Config | None = None) -> Run:
        """Run the app and return the record, which continues `earlier` if that is given."""
        noted: list[Config] = []  # The checkpointer adds the config of each new checkpoint.
        app, config = self._app_and_config(noted, start)
        started_at = perf_counter() - (earlier.history[-1].ended if earlier else 0)
        log = RunLog(self.graph.facts, self.max_steps, started_at, self.messages)
        if earlier:
            log.continue_from(earlier)
        open_before = earlier.open_before if earlier else ()
        taken: list[TakenAnswer] = []
        watch_called_graphs()
        variables, error = copy_context(), None
        variables.run(current_run.set, log)
        variables.run(call_recorder.set, CallRecorder())
        variables.run(taken_answers.set, taken if isinstance(input, Command) else None)
        # The log has every state and update, so LangGraph need not make them as output too.
        options = {"context": self.context, "stream_mode": []}
        try:
            if not earlier and self.saver and (not self.is_private or self.saver.storage):
                open_before = open_pauses(self._call(app, "get_state", config))
            variables.run(self._call, app, "invoke", input, config, **options)
        except UnsupportedLangGraph:
            raise
        except Exception as raised:
            error = raised

        limit = merge_configs(app.config, config).get("recursion_limit")  # type: ignore[arg-type]
        run = log.finish(error, limit)
        if error and run is earlier:  # No task started.
            raise ValueError(f"LangGraph refused to start. {format_error(error)}") from error
        assert run is not None
        run = with_advice(run, self.app, self.context)
        return replace(
            run,
            pauses=(*earlier.pauses, *pauses_ended_by(input, earlier, taken)) if earlier else (),
            open_before=open_before,
            thread=None if self.is_private or not self.saver else str(self.thread),
            continuation=replace(self, checkpoints=(*self.checkpoints, *noted)),
        )

    def resume(self, run: Run, answer: Any) -> Run:
        continuation = self.ready_to_continue("resumed")
        pauses = [task.pause for task in run.history[-1].tasks if task.pause and task.pause.id]
        if not pauses and answer not in (None, True):
            raise ValueError(
                "This run stopped at interrupt_before or interrupt_after, so no node is waiting "
                f"for the answer {answer!r}. To go on, call run.resume(None)."
            )
        if not self.is_private:
            self._require_no_change_since(run)
        return continuation.invoke(Command(resume={pauses[0].id: answer}) if pauses else None, run)

    def fork(self, run: Run, step: int, changes: Values) -> Run:
        continuation = self.ready_to_continue("forked")
        builder = self.app.builder
        keys = builder.channels if step else builder.schemas[builder.input_schema]
        for key in changes:
            if key not in keys:
                part = "state" if step else "input"
                raise ValueError(f"The {part} has no key {key!r}. {suggest(key, keys)}")
        if len(self.checkpoints) != sum(each.applied for each in run.history):
            raise ValueError(
                "This run cannot be forked, because it has no checkpoint for each step. "
                "Run it again without durability='exit'."
            )

        wiring = run.wiring
        logs = {
            name: TaskLog(
                wiring.nodes[name], wiring, keys, 0, ConversationRecorder(), self.messages
            )
            for name in run.history[step].nodes
        }
        app, config = continuation._app_and_config([], self.checkpoints[step])
        config["configurable"][RUNTIME] = fork.runtime_for_routers(self.app, self.context)
        context = copy_context()
        context.run(rerouted_tasks.set, logs)
        try:
            updates = fork.updates_for(run, step, changes)
            start = context.run(continuation._call, app, "bulk_update_state", config, updates)
        except Exception as error:
            raise ValueError(f"LangGraph refused the changes. {format_error(error)}") from error
        continuation = replace(continuation, checkpoints=(*self.checkpoints[:step], start))
        return continuation.invoke(None, fork.edited(run, step, changes, logs), start)

    def ready_to_continue(self, action: str) -> "ThreadContinuation":
        """The one to go on with. A private thread is copied, so that it stays as it is."""
        if self.saver is None:
            raise ValueError(
                f"This run cannot be {action}, because its graph has no checkpointer. "
                "Compile the graph with checkpointer=InMemorySaver(), and run it again."
            )
        return replace(self, saver=savers.copy_of_private(self.saver)) if self.is_private else self

    def _require_no_change_since(self, run: Run) -> None:
        app, config = self._app_and_config([], None)
        latest = self._call(app, "get_state", config)
        waiting = {each.id for each in latest.interrupts}
        asked = {task.pause.id for task in run.history[-1].tasks if task.pause and task.pause.id}
        ours = [each["configurable"]["checkpoint_id"] for each in self.checkpoints[-1:]]
        if not asked <= waiting or ours not in (
            [],
            [latest.config["configurable"]["checkpoint_id"]],
        ):
            raise ValueError(
                f"The thread {self.thread!r} has gone on since this pause, so it cannot be "
                "answered again. Read the thread again, or fork this run at an earlier step."
            )

    def _app_and_config(self, noted: list[Config], start: Config | None) -> tuple[Any, Config]:
        app = self.graph.copy_of(self.app)
        config = self.config.copy()
        if self.max_steps:
            config["recursion_limit"] = self.max_steps + 1
        if self.saver:
            app.checkpointer = savers.noting_checkpoints(savers.for_any_loop(self.saver), noted)
            own = dict(config.get("configurable", {}))
            if self.checkpoints:
                own.pop("checkpoint_id", None)
            config["configurable"] = own | {
                "thread_id": self.thread,
                **(start or {}).get("configurable", {}),
            }
        return app, config

    def _call(self, app: Any, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method of the app, or its async twin if the app or its checkpointer needs that."""
        if self.graph.needs_async or savers.is_async_only(self.saver):
            return wait_for(getattr(app, f"a{method}")(*arguments, **options))
        return getattr(app, method)(*arguments, **options)


def wait_for(awaitable: Any) -> Any:
    """Await on an event loop in another thread, since a notebook's thread already runs one."""
    event_loop = EventLoop()
    try:
        return event_loop.wait_for(awaitable)
    finally:
        event_loop.close()
