"""A compiled graph, and the ways to run it."""

import threading
from collections.abc import Iterator, Mapping
from contextvars import copy_context
from typing import Any, Literal

from kit.engine.commands import START
from kit.engine.context import current_turn, interrupt
from kit.engine.diagram import Diagram
from kit.engine.errors import InvalidUpdateError, refuse_options
from kit.engine.record import Interrupt, Run, Step
from kit.engine.rerun import resumed
from kit.engine.runtime import Execution, Limit
from kit.engine.schema import Values, as_update
from kit.engine.threads import EventLoop
from kit.engine.wiring import Wiring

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
        limit = Limit(_positive("max_steps", max_steps))
        self.wiring.schema.check_input(input)
        return Execution(self.wiring, limit).start(input).finish()

    def invoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """Run to the end and return the state, or raise, as LangGraph does."""
        refuse_options("invoke", options)
        return _result(self._start(input, config))

    async def ainvoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """`invoke`, without blocking the event loop. `async def` nodes run on that loop."""
        import asyncio
        from concurrent.futures import Future

        refuse_options("ainvoke", options)
        execution = self._start(input, config)
        execution.loop = EventLoop(asyncio.get_running_loop())
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(_result(execution))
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
        refuse_options("stream", options)
        if stream_mode not in ("updates", "values"):
            raise NotImplementedError(
                f"kit does not support stream_mode={stream_mode!r}. Use 'updates' or 'values'."
            )
        execution, schema = self._start(input, config), self.wiring.schema
        for step in execution.steps():
            if stream_mode == "updates":
                for task in step.tasks:
                    if task.node != START and not task.error and not task.pause:
                        yield {task.node: task.update or None}
            elif step.applied and any(task.writes for task in step.tasks):
                yield schema.select(execution.values, private=True)
            if execution.outcome == "paused":
                state = schema.select(execution.result, private=True)
                asked = {"__interrupt__": tuple(_questions(step))}
                yield state | asked if stream_mode == "values" else asked
        execution.raise_if_stopped()

    def get_graph(self, **options: object) -> Diagram:
        """The wiring, with `draw_ascii()` and `draw_mermaid()`."""
        refuse_options("get_graph", options)
        return Diagram(self.wiring)

    def _start(self, input: Any, config: Config) -> Execution:
        others = dict(config or {})
        limit = _positive("recursion_limit", others.pop("recursion_limit", DEFAULT_LIMIT))
        refuse_options("config", others)
        if as_update(input) is None:
            raise InvalidUpdateError(
                f"The input must be a dict of the state's keys, not {input!r}."
            )
        return Execution(self.wiring, Limit(limit, one_to_spare=True)).start(input)

    def __repr__(self) -> str:
        return f"<Graph of {', '.join(self.wiring.names)}>"


def _result(execution: Execution) -> Values | None:
    *_, last = execution.steps()
    execution.raise_if_stopped()
    if execution.outcome == "paused" and current_turn.get():
        # A node invoked this graph, so the question goes up to the node's own run.
        paused = execution.record()
        return _result(resumed(paused, interrupt(paused.question)))

    schema = execution.wiring.schema
    state = schema.select(execution.result)
    if questions := _questions(last):
        return {**state, "__interrupt__": questions}
    writes = (task.writes for step in execution.history for task in step.tasks)
    return state if any(map(schema.select, writes)) else None  # As LangGraph does.


def _questions(step: Step) -> list[Interrupt]:
    """What the paused nodes ask, those inside subgraphs too."""
    questions = []
    for task in step.tasks:
        if task.inner and task.inner.outcome == "paused":
            questions += _questions(task.inner.history[-1])
        elif task.pause:
            questions.append(task.pause)
    return questions


def _positive(name: str, value: object) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    return value
