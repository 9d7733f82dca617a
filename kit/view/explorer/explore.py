"""Build an explorer, in which a learner changes an input and sees which way the graph goes."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.runners.frameworks import framework_of, wrong_subject
from kit.runners.runner import Runner, Settings
from kit.text.names import join_names, join_sentences, suggest
from kit.text.translation import tr, tr_later
from kit.view.explorer.explorer import Explorer
from kit.view.explorer.inputs.inputs import Controls, Inputs
from kit.view.explorer.requests.conversation import Conversation
from kit.view.explorer.requests.map_requests import MapRequests
from kit.view.explorer.requests.resume_and_fork import ResumeAndFork
from kit.view.explorer.running.graph_source import GraphSource
from kit.view.explorer.running.opening_code import with_opening_names
from kit.view.explorer.running.watchdog import REPORT_INTERVAL, report_progress
from kit.view.explorer.session import Cost, Session
from kit.view.explorer.viewer import Viewer
from kit.view.page.page_data import PARTS, PARTS_OF_A_RUN, PARTS_THAT_RUN_NODES
from kit.view.page.turn import Turn
from kit.view.picture.result_line import describe_result

STOP_HINT_SECONDS = 10  # After this long, the first run prints how to stop it.


def explore(
    graph: Any,
    inputs: Any = None,
    config: Mapping[str, Any] | None = None,
    context: Any = None,
    *,
    input: Any = None,
    max_steps: int | None = None,
    controls: Controls = None,
    show: str | Iterable[str] = (),
    result: str | Iterable[str] = "status",
    run_button: bool = False,
    cheap: bool = False,
    may_fail: bool = False,
    write_back: bool = False,
) -> Explorer:
    """Show controls for a graph's inputs, above a picture of the path that they lead to.

    graph: a compiled graph of the kit or of LangGraph, or a function that builds one, whose
        parameters are inputs too. Or a Run or a list of them, which is shown and not run again.
    inputs: a dict of starting values. One that has no control stays fixed. Also named `input`.
    config, context: passed to a LangGraph graph. Runs continue a private copy of its thread.
    max_steps: the step limit to start with. The default is the graph's own.
    controls: which inputs get a control. A list of names, or a dict from a name to a widget,
        a range, a list or dict of options, None for the usual control, or False for none.
    show: more parts, from "steps", "why", "findings", "edges", "map", "timeline", "predict",
        "resume" and "fork".
    result: the key or keys whose values the result line shows. The default is `status`.
    run_button: run only when Run is pressed. A graph that is slow, or that calls a live model,
        always gets this button.
    cheap: runs cost nothing, so a LangGraph graph may run by itself, and many times for a map.
    may_fail: some inputs are meant to fail the run, so `kit verify` should let them.
    write_back: runs write to the thread that `config` names, and to the app's store. Forks do not.
    """
    parts, results = _as_list(show), _as_list(result)
    for part in parts:
        if part not in PARTS:
            raise ValueError(
                join_sentences(
                    tr("An explorer has no part {part!r}.", part=part), suggest(part, PARTS)
                )
            )
    if input is not None and inputs is not None:
        raise TypeError(tr("input is another name for inputs. Pass only one of them."))
    inputs = inputs if input is None else input

    if isinstance(graph, (Run, list, tuple)):
        for_a_graph = (inputs, config, context, max_steps, controls)
        if write_back or any(each is not None for each in for_a_graph):
            raise TypeError(
                tr(
                    "A run that exists is not run again, so it takes only show and result. "
                    "To try other inputs, pass the graph in place of the run."
                )
            )
        return Explorer(_view_runs(graph, parts or [*PARTS_OF_A_RUN], results))

    function = _as_function(graph)
    build, given = with_opening_names(function), Inputs(inputs, controls)

    settings = Settings(
        config=config,
        context=context,
        write_back=write_back,
        needs_reasons="why" in parts,
        will_continue=True,
    )

    def build_runner(**arguments: Any) -> Runner:
        return _runner_for(build(**arguments), settings)

    source = GraphSource(build_runner, given.add_parameters(function), results)
    first = source.build(given.values)
    _check_results(results, first.wiring)
    given.add_state(first, results)
    given.add_limit(first.max_steps, max_steps)

    cost = _cost_of(first, cheap=cheap, run_button=run_button)
    if cost == "costly" and "map" in parts:
        raise ValueError(
            tr(
                "A map runs the graph up to 2,000 times. If its nodes cost nothing and have no "
                "effects, pass cheap=True, and no thread in config. Otherwise leave 'map' out."
            )
        )
    if "fork" in parts:
        first.framework.require("forks")
    if not parts and first.framework.runs_real_apps:
        parts = [*PARTS_OF_A_RUN, "resume", *["fork"] * ("forks" in first.framework.features)]
    if given.message_key and "steps" not in parts:  # That is where the reply is shown.
        parts = [*parts, "steps"]
    return Explorer(_start_session(source, given, parts, cost), may_fail=may_fail)


def _view_runs(given: Run | Sequence[Run], parts: list[str], results: list[str]) -> Viewer:
    runs = [given] if isinstance(given, Run) else given
    if not runs or not all(isinstance(run, Run) for run in runs):
        raise TypeError(tr("A list for explore must hold one Run or more, as read_thread returns."))
    if refused := [part for part in parts if part in PARTS_THAT_RUN_NODES]:
        raise ValueError(
            tr(
                "explore(run) runs no node, so it cannot show {parts}. "
                "Pass the graph in place of the run.",
                parts=join_names(refused, "or"),
            )
        )
    _check_results(results, runs[-1].wiring)
    viewer = Viewer(parts, runs[-1].wiring)
    viewer.show_turns([Turn(describe_result(run, results), run) for run in runs])
    return viewer


def _start_session(source: GraphSource, inputs: Inputs, parts: list[str], cost: Cost) -> Session:
    session = Session(source, inputs, parts, cost)
    session.widget.has_thread = source.runner.has_thread
    session.widget.writes_to_thread = source.runner.writes_to_thread
    # Each of these adds its methods to `session.handlers`, where the page's requests arrive.
    ResumeAndFork(session)
    MapRequests(session)
    if inputs.message_key:
        Conversation(session, inputs.message_key)
    saved = source.runner.saved_turns()
    earlier = [Turn(describe_result(run, source.results), run) for run in saved]
    with report_progress(_say_how_to_stop):
        session.open(earlier)
    return session


def _as_function(graph: Any) -> Callable[..., Any]:
    if framework_of(graph):
        return lambda: graph
    if not callable(graph):
        refusal = tr_later(
            "explore takes a compiled graph, a function that builds one, or a run, not a {kind}."
        )
        raise wrong_subject(graph, refusal, tr("Pass builder.compile()."))
    build: Callable[..., Any] = graph
    return build


def _runner_for(built: Any, settings: Settings) -> Runner:
    if not (framework := framework_of(built)):
        raise TypeError(
            tr(
                "The function given to explore returned a {kind}. "
                "It must return a compiled graph: builder.compile().",
                kind=type(built).__name__,
            )
        )
    return framework.runner_for(built, settings)


def _cost_of(runner: Runner, *, cheap: bool, run_button: bool) -> Cost:
    if runner.has_thread or (runner.framework.runs_real_apps and not cheap):
        return "costly"
    if run_button:
        return "on_request"
    return "cheap" if cheap else "unknown"


def _check_results(results: list[str], wiring: Wiring) -> None:
    keys = wiring.schema.hints
    for key in results:
        if key not in keys and key != "status":
            fault = tr("The state has no key {key!r} to show.", key=key)
            raise ValueError(join_sentences(fault, suggest(key, keys)))


def _as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _say_how_to_stop(seconds: float) -> None:
    if STOP_HINT_SECONDS <= seconds < STOP_HINT_SECONDS + REPORT_INTERVAL:
        print(tr("Still running. If a node never returns, press ■ to stop it."), file=sys.stderr)
