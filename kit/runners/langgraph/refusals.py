"""Keep an answer that the app refuses out of the thread.

LangGraph stores an answer also if the node then raises an error, and gives the node that same
answer at every later resume. So the answer is held back until its step has ended well.
"""

import threading
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from kit.runners.langgraph.internals import ERROR, INTERRUPT, RESUME


class Writes(NamedTuple):
    """The arguments of one call of a checkpointer's `put_writes`."""

    config: Any
    writes: Sequence[tuple[str, Any]]
    task_id: str
    task_path: str = ""


class HeldAnswer:
    """For one resume. Give LangGraph `saver`, and afterwards store what `left_to_store` gives."""

    def __init__(self, saver: Any) -> None:
        self.saver = copy(saver)
        self._held: list[Writes] = []
        self._passed: set[str] = set()  # The namespaces of the graphs that have ended a step.
        self._lock = threading.Lock()

        def put_writes(config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
            if not self._holds(call := Writes(config, writes, task_id, task_path)):
                saver.put_writes(*call)

        async def aput_writes(config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
            if not self._holds(call := Writes(config, writes, task_id, task_path)):
                await saver.aput_writes(*call)

        def put(config: Any, *checkpoint: Any) -> Any:
            for call in self._released_by(config):
                saver.put_writes(*call)
            return saver.put(config, *checkpoint)

        async def aput(config: Any, *checkpoint: Any) -> Any:
            for call in self._released_by(config):
                await saver.aput_writes(*call)
            return await saver.aput(config, *checkpoint)

        self.saver.put_writes, self.saver.aput_writes = put_writes, aput_writes
        self.saver.put, self.saver.aput = put, aput

    def left_to_store(self, *, has_failed: bool) -> list[Writes]:
        """Nothing, if the step that took the answer has failed. The question then stays open."""
        is_refused = has_failed and any(RESUME in dict(call.writes) for call in self._held)
        return [] if is_refused else self._held

    def _holds(self, call: Writes) -> bool:
        channels = dict(call.writes)
        with self._lock:
            has_passed = any(_namespace(call.config).startswith(each) for each in self._passed)
            if has_passed or INTERRUPT in channels or not (RESUME in channels or ERROR in channels):
                return False
            self._held.append(call._replace(writes=list(call.writes)))
        return True

    def _released_by(self, config: Any) -> list[Writes]:
        """A graph has ended a step, so it has accepted what it and its subgraphs were told."""
        with self._lock:
            self._passed.add(graph := _namespace(config))
            inside = [call for call in self._held if _namespace(call.config).startswith(graph)]
            self._held = [call for call in self._held if not any(call is each for each in inside)]
        return inside


def _namespace(config: Any) -> str:
    """It starts with the namespace of each graph around this one."""
    namespace = config["configurable"].get("checkpoint_ns")
    return f"{namespace}|" if namespace else ""
