"""Show a survey in a notebook. A click on a thread's id opens an explorer under the report."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from kit.diagnosis.tally import Tally
from kit.record.run import Run
from kit.text.errors import format_error
from kit.text.names import join_sentences
from kit.text.translation import tr
from kit.view.explorer.explore import explore
from kit.view.page.bundle import bundle, read_modules
from kit.view.page.survey_report import Report
from kit.view.picture.markup import tag, to_markup
from kit.view.picture.web_files import read_web_files, styled_html

_STYLES = "picture/palette.css", "picture/picture.css", "page/survey.css"


class ReportView(anywidget.AnyWidget):
    _esm = bundle({"survey.js": read_modules()["survey.js"]}, "survey.js")
    _css = read_web_files(*_STYLES, "page/widget.css", "picture/languages.css")

    html = traitlets.Unicode().tag(sync=True)


def outputs_of(tally: Tally, runs_of: Callable[[str], Sequence[Run]]) -> dict[str, Any]:
    """The widget, and the same report without buttons for a notebook that is opened again."""
    view = ReportView(html=to_markup(Report(tally, {*tally.threads}).html()))
    box = widgets.VBox([view]).add_class("ww-explorer")

    def open_thread(_: object, request: dict[str, Any], __: object) -> None:
        for shown in box.children[1:]:
            shown.close()
        box.children = [view, *_opened(tally.threads[request["thread"]], request["turn"], runs_of)]
        view.send({})

    view.on_msg(open_thread)
    report = tag("div", "ww-explorer", Report(tally, ()).html())
    outputs: dict[str, Any] = box._repr_mimebundle_()
    return outputs | {"text/html": styled_html(report, *_STYLES)}


def _opened(thread: str, turn: int, runs_of: Callable[[str], Sequence[Run]]) -> list[Any]:
    def heading(text: str) -> Any:
        return widgets.HTML(
            to_markup(tag("p", "ww-survey-opened mathjax_ignore", tag("b", "", text)))
        )

    try:
        explorer = explore(list(runs_of(thread)))
    except Exception as error:  # Otherwise it would go to a log that nobody opens.
        fault = tr("The thread {id!r} could not be read again.", id=thread)
        return [heading(join_sentences(fault, format_error(error)))]
    explorer.session.choose(turn)
    return [heading(tr("Thread {id}", id=thread)), explorer]
