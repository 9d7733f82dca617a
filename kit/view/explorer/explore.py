"""Build an explorer, in which a learner changes an input and sees which way the graph goes."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from kit.engine.graph import CompiledGraph
from kit.engine.state import as_update
from kit.text.names import suggest
from kit.view.explorer import open_explorers
from kit.view.explorer.graph_source import GraphSource
from kit.view.explorer.inputs import Controls, Inputs
from kit.view.explorer.page_data import PARTS
from kit.view.explorer.session import Session
from kit.view.explorer.static_output import static_output
from kit.view.explorer.watchdog import REPORT_INTERVAL, report_progress

STOP_HINT_SECONDS = 10  # After this long, the first run prints how to stop it.


def explore(
    graph: CompiledGraph | Callable[..., CompiledGraph],
    inputs: Any = None,
    *,
    max_steps: int | None = None,
    controls: Controls = None,
    show: str | Iterable[str] = (),
    result: str | Iterable[str] = "status",
    run_button: bool = False,
    may_fail: bool = False,
) -> "Explorer":
    """Show controls for a graph's inputs, above a picture of the path that they lead to.

    graph: a compiled graph, or a function that builds one. Its parameters are inputs too.
    inputs: a dict of opening values. One that has no control stays fixed.
    max_steps: the opening limit.
    controls: exactly which inputs get one. A list of names, or a dict from a name to a widget,
        a range, a list or dict of options, or None for the stock control.
    show: more parts, from "steps", "why", "findings", "edges", "map", "timeline", "predict",
        "resume" and "fork".
    result: the key or keys whose values the result line shows.
    run_button: run on request only. A slow graph, or one that calls a live model, gets it anyway.
    may_fail: some inputs are meant to fail the run, so `kit verify` should let them.
    """
    if not isinstance(graph, CompiledGraph) and not callable(graph):
        raise TypeError(
            "explore takes a compiled graph, or a function that builds one, and was given a "
            f"{type(graph).__name__}. Pass builder.compile()."
        )
    parts, results = _as_list(show), _as_list(result)
    for part in parts:
        if part not in PARTS:
            raise ValueError(f"An explorer has no part {part!r}. {suggest(part, PARTS)}")
    opening = {} if inputs is None else as_update(inputs)
    given = Inputs({"input": inputs} if opening is None else dict(opening), controls)

    build = (lambda: graph) if isinstance(graph, CompiledGraph) else graph
    source = GraphSource(build, given.add_parameters(build), results, watch="why" in parts)
    first = source.build(given.values)
    keys = first.wiring.schema.hints
    if opening is None and "input" not in keys:
        raise TypeError(f"The inputs must be a dict of the state's keys, not {inputs!r}.")
    for key in results:
        if key not in keys and key != "status":
            raise ValueError(f"The state has no key {key!r} to show. {suggest(key, keys)}")
    given.add_state(first.program, results)
    given.add_limit(first, max_steps)

    with report_progress(_say_how_to_stop):
        session = Session(source, given, parts, run_button=run_button)
    return Explorer(session, may_fail=may_fail)


class Explorer(widgets.VBox):  # type: ignore[misc]
    """The controls above a RunWidget. Its output also has a picture and text for a saved file."""

    def __init__(self, session: Session, *, may_fail: bool) -> None:
        self.session = session
        self.may_fail = may_fail
        self._static_output = static_output(
            session.inputs.values, session.current, session.page_builder
        )
        panel = widgets.Box([*session.inputs.controls.values(), session.button])
        panel.add_class("ww-controls")
        super().__init__([panel, session.widget])
        self.add_class("ww-explorer")
        open_explorers.register(self)

    def close(self) -> None:
        if self in open_explorers.explorers:
            self.session.disconnect_controls()
            open_explorers.unregister(self)
        super().close()

    def __del__(self) -> None:
        """Do nothing. An open explorer is collected only when Python exits, too late to close."""

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        return bundle | self._static_output

    def __repr__(self) -> str:
        return self._static_output["text/plain"]


def _as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _say_how_to_stop(seconds: float) -> None:
    if STOP_HINT_SECONDS <= seconds < STOP_HINT_SECONDS + REPORT_INTERVAL:
        print("Still running. If a node never returns, press ■ to stop it.", file=sys.stderr)
