"""Run a compiled LangGraph graph, or read one of its saved threads."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import uuid4

from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.types import Command

from kit.concurrency.callers_loop import can_wait_on, running_loop
from kit.record.run import Run
from kit.record.secrets import secret_settings
from kit.rules.scheduler import DEFAULT_LIMIT
from kit.rules.state import StateClass, as_update
from kit.runners.frameworks import LANGGRAPH
from kit.runners.langgraph import fork, savers
from kit.runners.langgraph.execution import Config, Execution
from kit.runners.langgraph.internals import ROOT
from kit.runners.langgraph.storage import Storage
from kit.runners.langgraph.thread_copy import ThreadCopy
from kit.runners.langgraph.threads.read import ReadTurn, read_turns
from kit.runners.langgraph.watch import watched
from kit.runners.langgraph.wiring import describe_app, state_class_of
from kit.runners.runner import Settings
from kit.text.limits import require_count
from kit.text.translation import tr, tr_later

_EXAMPLE_CONFIG = {"configurable": {"thread_id": "1"}}
_ADDRESS = ("checkpoint_id", "checkpoint_ns", "checkpoint_map")  # These name a checkpoint.
_STORE_HAS_NO_LOOP = tr_later(
    "The app's store belongs to an event loop that has closed, or that cannot go on during this "
    "call. While the store is open, call: await asyncio.to_thread(observe, app, ...)"
)


class LangGraphRunner:
    """Implements `Runner` for one app with one config.

    Its runs use the thread that the config names, or a private copy of it. Without a `thread_id`,
    each run gets a private thread in memory. An app that has no checkpointer gets one too, if its
    runs will be continued.
    """

    framework = LANGGRAPH
    describe = staticmethod(describe_app)

    def __init__(self, app: Any, settings: Settings) -> None:
        config = settings.config
        check_config(config)
        self.app, self.settings, self.graph = app, settings, watched(app)
        self.wiring = self.graph.facts.wiring
        given: Any = dict(config or {})
        merged = merge_configs(app.config, given)
        self.recursion_limit: int | None = merged.get("recursion_limit")
        named = {**given, **merged.get("configurable", {})}  # LangGraph accepts both places.
        self.thread = named.get("thread_id")
        self.saver = app.checkpointer if isinstance(app.checkpointer, BaseCheckpointSaver) else None
        self.has_thread = self.saver is not None and self.thread is not None
        self.writes_to_thread = self.has_thread and settings.write_back
        self._address = {key: named[key] for key in _ADDRESS if self.has_thread and named.get(key)}
        self._config = without_address(given) if self.has_thread else given
        # A widget's callbacks may run in another thread than the cell that made the explorer.
        self._loop = running_loop() if settings.will_continue else None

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
        if max_steps is not None:
            require_count("max_steps", max_steps)
        if (loop := savers.loop_of(self.app.store)) and not can_wait_on(loop):
            raise ValueError(tr(_STORE_HAS_NO_LOOP))
        if input is None or isinstance(input, Command):
            return self._continue_turn(input, max_steps)
        if ROOT not in self.app.channels and as_update(input) is None:
            raise ValueError(
                tr("The input must be a dict of the state's keys, not {input!r}.", input=input)
            )
        last = after and after.continuation
        if isinstance(last, Execution):
            execution = self._execution(last.storage.branched(), last.address, max_steps)
        else:
            execution = self._execution(self._storage(), self._address, max_steps)
        return execution.invoke(input, earlier=None)

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        if not required and not (self.has_thread and self._checkpoints(limit=1)):
            return []
        execution = self._execution(self._storage(), self._address)
        secrets = secret_settings(self.app.config, self.settings.config, self.settings.context)
        return [
            replace(run, secrets=secrets, continuation=replace(execution, checkpoints=configs))
            for run, configs in self._read_thread()
        ]

    def thresholds(self, key: str) -> list[float]:
        return []

    def _continue_turn(self, input: Command[Any] | None, max_steps: int | None) -> Run:
        """Go on with the thread's last turn, or with the turn of the checkpoint that is named."""
        earlier, configs = self._read_thread()[-1]
        execution = self._execution(self._storage(), self._address, max_steps)
        is_answer = input is not None and input.resume is not None
        if self._address and not (is_answer or "checkpoint_ns" in self._address):
            # This is time travel, in which every task after the checkpoint runs again.
            if not configs:
                return execution.invoke(input, earlier=None)
            earlier = fork.without_last_step(earlier)
        return replace(execution, checkpoints=configs).invoke(input, earlier)

    def _execution(
        self, storage: Storage, address: Config, max_steps: int | None = None
    ) -> Execution:
        return Execution(
            self.app, self.graph, self._config, self.settings.context, storage, address, max_steps
        )

    def _storage(self) -> Storage:
        saver, thread, store = self.saver, self.thread, self.app.store
        if not self.has_thread and (saver or self.settings.will_continue):
            saver, thread = ThreadCopy(saver and saver.serde), thread or f"whichway-{uuid4()}"
        loop = savers.loop_of(store) or savers.loop_of(saver)
        is_async = loop is not None or savers.is_async_only(saver)
        storage = Storage(saver, thread, store, is_async, loop or self._loop)
        return storage if self.settings.write_back else storage.private()

    def _read_thread(self) -> list[ReadTurn]:
        if self.saver is None:
            raise ValueError(
                tr(
                    "This graph has no checkpointer, so it has no saved threads. Compile it with "
                    "the one that saved the thread: builder.compile(checkpointer=...)."
                )
            )
        if self.thread is None:
            raise ValueError(
                tr("The config does not name a thread. Pass {example}.", example=_EXAMPLE_CONFIG)
            )
        last_id = self._address.get("checkpoint_id")
        if "checkpoint_ns" in self._address:  # The checkpoint is in a subgraph.
            last_id = self._address.get("checkpoint_map", {}).get("")
        return read_turns(self.saver, str(self.thread), self.app, self.wiring, last_id)

    def _checkpoints(self, limit: int | None = None) -> list[Any]:
        """The thread's checkpoints, newest first."""
        config = {"configurable": {"thread_id": str(self.thread)}}
        return list(savers.for_reading(self.saver).list(config, limit=limit))


def check_config(config: object) -> None:
    if config is not None and not isinstance(config, Mapping):
        raise TypeError(
            tr(
                "config must be a dict, such as {example}. It was given {config!r}.",
                example=_EXAMPLE_CONFIG,
                config=config,
            )
        )


def without_address(config: Config) -> Config:
    kept = {key: value for key, value in config.items() if key not in _ADDRESS}
    if "configurable" in kept:
        kept["configurable"] = without_address(kept["configurable"])
    return kept
