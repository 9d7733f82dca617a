"""Run a compiled LangGraph graph, or read one of its saved threads."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import uuid4

from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command

from kit.record.run import Run
from kit.rules.scheduler import DEFAULT_LIMIT
from kit.rules.state import StateClass, as_update
from kit.runners.frameworks import LANGGRAPH
from kit.runners.langgraph import savers
from kit.runners.langgraph.checkpoints import by_namespace
from kit.runners.langgraph.continuation import Config, ThreadContinuation, wait_for
from kit.runners.langgraph.internals import ROOT
from kit.runners.langgraph.thread import ThreadReader
from kit.runners.langgraph.watch import watched
from kit.runners.langgraph.wiring import describe_app, state_class_of
from kit.runners.runner import Settings
from kit.text.limits import require_count

_EXAMPLE_CONFIG = {"configurable": {"thread_id": "1"}}


class LangGraphRunner:
    """Implements `Runner` for one app with one config.

    With a `thread_id` in the config, it uses that thread of the app's checkpointer. Without one,
    each run gets a private thread in memory. An app that has no checkpointer gets a private one
    too, if its runs will be continued.
    """

    framework = LANGGRAPH
    describe = staticmethod(describe_app)

    def __init__(self, app: Any, settings: Settings) -> None:
        config = settings.config
        if config is not None and not isinstance(config, Mapping):
            raise TypeError(
                f"config must be a dict, such as {_EXAMPLE_CONFIG}. It was given {config!r}."
            )
        self.app, self.context = app, settings.context
        self.graph = watched(app)
        self.wiring = self.graph.facts.wiring
        self.config: Config = dict(config or {})
        merged = merge_configs(app.config, self.config)  # type: ignore[arg-type]
        self.recursion_limit: int | None = merged.get("recursion_limit")
        self.thread = {**self.config, **merged.get("configurable", {})}.get("thread_id")
        has_saver = isinstance(app.checkpointer, BaseCheckpointSaver)
        self.saver = app.checkpointer if has_saver else None
        self.writes_to_thread = has_saver and self.thread is not None
        self._add_checkpointer = settings.will_continue

    @cached_property
    def input_class(self) -> StateClass | None:
        """The input schema as a StateClass, or None if it has no keys."""
        return state_class_of(self.app.builder, self.app.builder.input_schema)

    @property
    def max_steps(self) -> int:
        """The limit that an explorer starts with. LangGraph's default allows too many steps."""
        limit = self.recursion_limit
        return max(limit - 1, 1) if limit and limit <= 1000 else DEFAULT_LIMIT

    def run(self, input: Any, max_steps: int | None = None, after: Run | None = None) -> Run:
        """Run one turn. On a private thread, `after` is the run of the turn before it."""
        if max_steps is not None:
            require_count("max_steps", max_steps)
        if input is None or isinstance(input, Command):  # These continue the thread's last turn.
            earlier = self._read_thread()[-1]
            assert isinstance(earlier.continuation, ThreadContinuation)
            return replace(earlier.continuation, max_steps=max_steps).invoke(input, earlier)
        if ROOT not in self.app.channels and as_update(input) is None:
            raise ValueError(f"The input must be a dict of the state's keys, not {input!r}.")

        # Choose the thread: the user's, a copy of the last turn's private one, or a new one.
        start = self._on_thread(self.saver, self.thread)
        if (
            after
            and isinstance(after.continuation, ThreadContinuation)
            and after.continuation.is_private
        ):
            start = after.continuation.ready_to_continue("continued")
            start = self._on_thread(start.saver, start.thread)
        elif not self.writes_to_thread and (self.saver or self._add_checkpointer):
            thread = self.thread or f"whichway-{uuid4()}"
            start = self._on_thread(savers.private_saver(self.saver), thread)
        return replace(start, max_steps=max_steps).invoke(input, earlier=None)

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        exists = required or (self.writes_to_thread and self._checkpoints(limit=1))
        return self._read_thread() if exists else []

    def thresholds(self, key: str) -> list[float]:
        return []

    def _read_thread(self) -> list[Run]:
        if self.saver is None:
            raise ValueError(
                "This graph has no checkpointer, so it has no saved threads. "
                "Compile it with the one that saved the thread: builder.compile(checkpointer=...)."
            )
        if self.thread is None:
            raise ValueError(f"The config does not name a thread. Pass {_EXAMPLE_CONFIG}.")
        saved = by_namespace(self._checkpoints())
        if "" not in saved:
            raise ValueError(
                f"The checkpointer has no thread {self.thread!r}. "
                "Check the thread_id, and that the checkpointer opens the right database."
            )
        last_id = self.config.get("configurable", {}).get("checkpoint_id")
        if last_id and all(each.checkpoint["id"] != last_id for each in saved[""]):
            raise ValueError(
                f"The thread {self.thread!r} has no checkpoint {last_id!r}. "
                "Leave checkpoint_id out to read the whole thread."
            )
        start = self._on_thread(self.saver, self.thread)
        return [
            replace(run, continuation=replace(start, checkpoints=tuple(configs)))
            for run, configs in ThreadReader(self.app, self.wiring, saved).turns(last_id)
        ]

    def _on_thread(self, saver: Any, thread: Any) -> ThreadContinuation:
        is_private = saver is not self.saver
        return ThreadContinuation(
            self.app, self.graph, self.config, self.context, saver, thread, is_private
        )

    def _checkpoints(self, limit: int | None = None) -> list[Any]:
        """The thread's checkpoints, newest first."""
        saver = savers.for_any_loop(self.saver)
        config = {"configurable": {"thread_id": str(self.thread)}}

        async def listed() -> list[Any]:
            return [each async for each in saver.alist(config, limit=limit)]

        is_async = savers.is_async_only(saver)
        return list(wait_for(listed()) if is_async else saver.list(config, limit=limit))
