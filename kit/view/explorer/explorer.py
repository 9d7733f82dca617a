"""The object that `explore` returns: the controls, above the widget that shows a run."""

import os
from typing import Any

import ipywidgets as widgets

from kit.record.run import Run
from kit.view.explorer import open_explorers
from kit.view.explorer.saved_page import save_page
from kit.view.explorer.session import Session
from kit.view.explorer.static_output import static_output
from kit.view.explorer.viewer import Viewer


class Explorer(widgets.VBox):  # type: ignore[misc]
    """The controls and the run's widget, in one box.

    Its output also has a plain picture and a text, which a saved notebook keeps.
    """

    def __init__(self, session: Viewer, *, may_fail: bool = False) -> None:
        self.session = session
        self.may_fail = may_fail
        children, values = [session.widget], {}
        if isinstance(session, Session):
            panel = widgets.Box([*session.inputs.controls.values(), session.button])
            children.insert(0, panel.add_class("ww-controls"))
            values = session.inputs.values
        self._static_output = static_output(values, session)
        super().__init__(children)
        self.add_class("ww-explorer")
        open_explorers.register(self)

    @property
    def run(self) -> Run | None:
        """The run on show, or None if there is none."""
        return self.session.current.run

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an HTML file that shows the runs with no kernel. It holds their whole state."""
        save_page(self.session, path)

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
