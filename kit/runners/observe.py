"""`observe` and `read_thread`: get the record of a run from any framework."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from kit.record.run import Run, Turns
from kit.reruns.values import has_loaded_values
from kit.runners.frameworks import framework_of, not_a_graph, wrong_subject
from kit.runners.runner import Framework, Runner, Settings
from kit.text.translation import tr, tr_later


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
    settings = Settings(config=config, context=context, write_back=True)
    runner = runner_for(app, settings, "observe")
    return runner.run(_with_live_values(runner.framework, app, input), max_steps)


def read_thread(app: Any, config: Mapping[str, Any]) -> list[Run]:
    """Read a thread from a LangGraph app's checkpointer, as one Run for each turn.

    No node runs, and nothing is written.
    """
    if not (framework := framework_of(app)):
        fix = tr("Pass builder.compile(checkpointer=...).")
        refusal = tr_later("read_thread takes a compiled LangGraph graph, not a {kind}.")
        raise wrong_subject(app, refusal, fix)
    framework.require("threads")
    return Turns(framework.runner_for(app, Settings(config=config)).saved_turns(required=True))


def runner_for(graph: Any, settings: Settings, function: str) -> Runner:
    """The runner for the graph that a user gave to this function."""
    if not (framework := framework_of(graph)):
        raise not_a_graph(graph, function)
    return framework.runner_for(graph, settings)


def _with_live_values(framework: Framework, graph: Any, input: Any) -> Any:
    """An input that was taken from a loaded run, in the form that the app first got."""
    if "reruns" not in framework.features or not has_loaded_values(input):
        return input
    return resolve_name(framework.rebuilder)(graph).rebuild(input)
