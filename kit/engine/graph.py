"""A compiled graph, and the ways to run it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from kit.concurrency.threads import EventLoop, in_a_thread
from kit.engine.context import Limit, RunContext
from kit.engine.loop import Execution
from kit.engine.program import Program
from kit.engine.resume import EngineContinuation
from kit.engine.streaming import each_state, each_update, final_state
from kit.engine.support.errors import bad_stream_mode, check_call, input_is_no_dict, refuse_options
from kit.engine.support.inputs import check_input
from kit.engine.support.langgraph_objects import to_kit
from kit.record.run import Run
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.rules.errors import InvalidUpdateError
from kit.rules.scheduler import DEFAULT_LIMIT
from kit.rules.state import as_update
from kit.text.limits import require_count

if TYPE_CHECKING:
    from kit.diagram.diagram import Diagram

Config = Mapping[str, Any] | None


class CompiledGraph:
    """A graph that can run. It keeps nothing between runs, so several threads can share it."""

    max_steps = DEFAULT_LIMIT  # The step limit that `explore` and `observe` use by default.

    def __init__(self, program: Program) -> None:
        self.program = program

    @cached_property
    def wiring(self) -> Wiring:
        """The nodes and edges. `schema.hints` holds real types here, and text in a Run's wiring."""
        wiring = self.program.wiring
        return replace(wiring, schema=replace(wiring.schema, hints=self.program.state_class.hints))

    def run(self, input: Any, *, max_steps: int = DEFAULT_LIMIT) -> Run:
        """Take at most `max_steps` steps, and return the record.

        A bad input raises ValueError before any node runs. A later error is not raised: it is
        recorded in the Run.
        """
        return self.run_within(Limit(require_count("max_steps", max_steps)), input)

    def run_within(self, limit: Limit, input: Any) -> Run:
        """`run` with either kind of limit."""
        context = RunContext(self.program, limit)
        check_input(self.program.state_class, input)
        return Execution.start(context, input).finish(EngineContinuation(context))

    def invoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """Run to the end and return the state, or raise, as LangGraph does."""
        check_call("invoke", config, options)
        return final_state(self._start(input, config))

    async def ainvoke(self, input: Any, config: Config = None, **options: object) -> Any:
        """Like `invoke`, without blocking the event loop. `async def` nodes run on that loop."""
        import asyncio

        check_call("ainvoke", config, options)
        execution = self._start(input, config)
        execution.context.event_loop = EventLoop(asyncio.get_running_loop())
        try:
            return await in_a_thread(lambda: final_state(execution))
        finally:
            execution.context.event_loop.close()

    def stream(
        self,
        input: Any,
        config: Config = None,
        *,
        stream_mode: Literal["updates", "values"] = "updates",
        **options: object,
    ) -> Iterator[Values]:
        """Yield `{node: update}` for each node, or the whole state after each step that writes."""
        check_call("stream", config, options)
        if stream_mode not in ("updates", "values"):
            raise bad_stream_mode(stream_mode)
        chunks = each_update if stream_mode == "updates" else each_state
        return chunks(self._start(input, config))

    def get_graph(self, **options: object) -> "Diagram":
        """The wiring, with `draw_ascii()` and `draw_mermaid()`."""
        from kit.diagram.diagram import Diagram  # Most programs never need it.

        refuse_options("get_graph", options)
        return Diagram(self.wiring)

    def _start(self, input: Any, config: Config) -> Execution:
        """Start a run by LangGraph's rules: unknown keys of the input are dropped, not refused."""
        others = dict(config or {})
        limit = require_count("recursion_limit", others.pop("recursion_limit", DEFAULT_LIMIT))
        refuse_options("config", others)
        if as_update(to_kit(input)) is None:
            raise InvalidUpdateError(input_is_no_dict(input))
        return Execution.start(
            RunContext(self.program, Limit(limit, is_recursion_limit=True)), input
        )

    def __repr__(self) -> str:
        return f"<Graph of {', '.join(self.wiring.names)}>"
