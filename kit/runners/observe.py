"""`observe` and `read_thread`: get the record of a run from either engine."""

from collections.abc import Mapping
from typing import Any

from kit.engine.graph import CompiledGraph
from kit.engine.support.errors import refuse_options
from kit.engine.tracing import watched
from kit.record.run import Run, Turns
from kit.runners.lookup import is_langgraph, wrong_subject


def observe(
    app: Any,
    input: Any,
    config: Mapping[str, Any] | None = None,
    context: Any = None,
    max_steps: int | None = None,
) -> Run:
    """Run a compiled graph once, and return the record, with the reason for each decision.

    The graph may be the kit's or LangGraph's. A failure, a pause or the step limit is not
    raised: it is the `outcome` of the Run.
    """
    if is_langgraph(app):
        from kit.runners.langgraph.runner import LangGraphRunner

        return LangGraphRunner(app, config, context, add_checkpointer=False).run(input, max_steps)
    if not isinstance(app, CompiledGraph):
        raise wrong_subject("observe", "a compiled graph", app, "Pass builder.compile().")
    options = dict(config or {})
    limit = options.pop("recursion_limit", app.max_steps)
    refuse_options("observe", options | {"context": context})
    return watched(app).run(input, max_steps=limit if max_steps is None else max_steps)


def read_thread(app: Any, config: Mapping[str, Any]) -> list[Run]:
    """Read a thread from a LangGraph app's checkpointer, as one Run for each turn.

    No node runs, and nothing is written.
    """
    if not is_langgraph(app):
        fix = "Only LangGraph saves threads. Pass its builder.compile(checkpointer=...)."
        raise wrong_subject("read_thread", "a compiled LangGraph graph", app, fix)
    from kit.runners.langgraph.runner import LangGraphRunner

    return Turns(LangGraphRunner(app, config, add_checkpointer=False).read_thread())
