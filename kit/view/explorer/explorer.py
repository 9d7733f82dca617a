"""The object that `explore` returns: the controls, above the widget that shows a run."""

import os
from typing import Any

import ipywidgets as widgets

from kit.diagnosis.finding import Finding, Level
from kit.diagram.outline import outline_of
from kit.record.run import Run
from kit.record.secrets import Secrets, hide
from kit.record.stored import Values
from kit.text.names import join_items
from kit.text.translation import tr, tr_later
from kit.text.values import format_value
from kit.view.explorer import open_explorers
from kit.view.explorer.inputs.inputs import WHOLE_INPUT
from kit.view.explorer.session import Session
from kit.view.explorer.viewer import RunView, Viewer
from kit.view.page.saved import save_page
from kit.view.picture import svg
from kit.view.picture.draw import captions_of
from kit.view.picture.highlights import Highlighter
from kit.view.picture.layout import lay_out
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.turn_summary import list_turns

RUN_CELL_HINT = tr_later("Run this cell for the live explorer.")


class Explorer(widgets.VBox):  # type: ignore[misc]
    """The controls and the run's widget, in one box.

    Its output also has a plain picture and a text, which a saved notebook keeps.
    """

    def __init__(self, session: Viewer, *, may_fail: bool = False) -> None:
        self.session = session
        self.may_fail = may_fail
        children, values = [RunView(session.widget)], {}
        if isinstance(session, Session):
            panel = widgets.Box([*session.inputs.controls.values(), session.button])
            children.insert(0, panel.add_class("ww-controls"))
            values = session.inputs.values
        self._static_output = _static_output(values, session)
        super().__init__(children)
        self.add_class("ww-explorer")
        open_explorers.register(self)

    @property
    def run(self) -> Run | None:
        """The run on show, or None if there is none."""
        return self.session.current.run

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an HTML file that shows the runs with no kernel. Secrets are masked in it."""
        viewer = self.session
        if self.run is None:
            raise ValueError(
                tr("This explorer shows no run, so there is nothing to save. Run it first.")
            )
        save_page(viewer.turns, path, viewer.widget.show, viewer.chosen)

    def close(self) -> None:
        if self in open_explorers.explorers:
            if isinstance(self.session, Session):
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


def _static_output(values: Values, viewer: Viewer) -> dict[str, str]:
    """Return the outputs by MIME type. The text is the same on any machine, for nbval."""
    turn, page_builder = viewer.current, viewer.page_builder
    secrets = Secrets([values, viewer.wiring, turn.run])
    if WHOLE_INPUT in values and "input" in viewer.wiring.schema.hints:  # That of a workflow.
        others = {name: value for name, value in values.items() if name != WHOLE_INPUT}
        values = {"input": values[WHOLE_INPUT]} | others
    inputs = ", ".join(
        f"{name}={format_value(hide(value) if name in secrets.keys else value, 60)}"
        for name, value in values.items()
    )
    found = page_builder.findings(turn.run)
    title = tr("Explorer: {inputs}", inputs=inputs) if inputs else tr("Explorer")
    lines = [title, *list_turns(viewer.summaries)]
    lines.append(str(turn.result))
    if turn.run and "findings" in page_builder.show:
        findings, notices = _listed(found, "finding"), _listed(found, "notice")
        lines.append(tr("Findings: {list}", list=findings) if findings else tr("Findings: none"))
        lines += [tr("Notices: {list}", list=notices)] if notices else []

    layout, highlights, captions = page_builder.layout, {}, []
    if "predict" not in page_builder.show:
        captions = captions_of(turn.result)
        if layout and turn.run:
            highlights = Highlighter(layout).advance(flatten_steps(turn.run), found)
    elif layout:  # An edge that only the run revealed would give the answer away.
        layout = lay_out(outline_of(viewer.wiring), layout.direction)
    captions += [("ww-aside", text) for text in (page_builder.note, inputs, tr(RUN_CELL_HINT))]
    captions = [(classes, secrets.mask(text)) for classes, text in captions]
    picture = svg.standalone_svg(layout, highlights, captions, tr("The explorer, before it is run"))
    return {"text/plain": secrets.mask("\n".join(lines)), "image/svg+xml": picture}


def _listed(found: list[Finding], level: Level) -> str:
    return join_items(
        tr("{name} at {place}", name=each.code, place=each.place)
        for each in found
        if each.level == level
    )
