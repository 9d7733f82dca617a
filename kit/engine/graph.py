"""A compiled graph, and the ways to run it."""

import threading
from collections.abc import Iterator, Mapping
from contextvars import copy_context
from typing import Any, Literal

from kit.engine.diagram import Diagram
from kit.engine.errors import InvalidUpdateError, refuse_options
from kit.engine.outputs import each_state, each_update, final_state
from kit.engine.record import Run
from kit.engine.runtime import Execution, Limit
from kit.engine.schema import Values, as_update
from kit.engine.threads import EventLoop
from kit.engine.wiring import Wiring
from kit.text.limits import require_count

Config = Mapping[str, Any] | None

DEFAULT_LIMIT = 25


class CompiledGraph:
    """It keeps nothing between runs, so several threads can run it at once."""

    max_steps = DEFAULT_LIMIT  # Where an explorer's limit starts.

    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring

    def run(self, input: Any, *, max_steps: int = DEFAULT_LIMIT) -> Run:
        """Take at most `max_steps` steps, and return the record.

        A bad input raises ValueError before any node runs. What goes wrong later is in the Run.
        """
        limit = Limit(require_count("max_steps", max_steps))
        self.wiring.schema.check_input(input)
        return Execution(self.wiring, limit).start(input).finish()

    def invoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """Run to the end and return the state, or raise, as LangGraph does."""
        _check_call("invoke", config, options)
        return final_state(self._start(input, config))

    async def ainvoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """`invoke`, without blocking the event loop. `async def` nodes run on that loop."""
        import asyncio
        from concurrent.futures import Future

        _check_call("ainvoke", config, options)
        execution = self._start(input, config)
        execution.loop = EventLoop(asyncio.get_running_loop())
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(final_state(execution))
            except StopIteration as error:  # An asyncio future cannot hold one, and would hang.
                future.set_exception(RuntimeError(f"A node raised {error!r}."))
            except BaseException as error:
                future.set_exception(error)

        # Not `asyncio.to_thread`, whose pool would let only a few runs overlap.
        threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
        try:
            return await asyncio.wrap_future(future)
        finally:
            execution.loop.close()

    def stream(
        self,
        input: Any,
        config: Config = None,
        *,
        stream_mode: Literal["updates", "values"] = "updates",
        **options: object,
    ) -> Iterator[Values]:
        """Yield `{node: update}` for each node, or the whole state after each step that writes."""
        _check_call("stream", config, options)
        if stream_mode not in ("updates", "values"):
            raise NotImplementedError(
                f"kit does not support stream_mode={stream_mode!r}. Use 'updates' or 'values'."
            )
        chunks = each_update if stream_mode == "updates" else each_state
        return chunks(self._start(input, config))

    def get_graph(self, **options: object) -> Diagram:
        """The wiring, with `draw_ascii()` and `draw_mermaid()`."""
        refuse_options("get_graph", options)
        return Diagram(self.wiring)

    def _start(self, input: Any, config: Config) -> Execution:
        others = dict(config or {})
        limit = require_count("recursion_limit", others.pop("recursion_limit", DEFAULT_LIMIT))
        refuse_options("config", others)
        if as_update(input) is None:
            raise InvalidUpdateError(
                f"The input must be a dict of the state's keys, not {input!r}."
            )
        return Execution(self.wiring, Limit(limit, one_to_spare=True)).start(input)

    def __repr__(self) -> str:
        return f"<Graph of {', '.join(self.wiring.names)}>"


def _check_call(method: str, config: object, options: Values) -> None:
    if config is not None and not isinstance(config, Mapping):
        raise TypeError(
            f"config must be a dict, such as {{'recursion_limit': 50}}. It was given {config!r}."
        )
    if "max_steps" in options:
        options = {"recursion_limit": require_count("max_steps", options["max_steps"]) + 1}
    if "recursion_limit" in options:
        raise TypeError(f"{method} takes its limit in the config: {method}(input, {options}).")
    refuse_options(method, options)
