"""Show a graph, a run or findings when one of them is the last value of a cell."""

from typing import Any

from kit.diagnosis.finding import Findings
from kit.engine.graph import CompiledGraph
from kit.record.run import Run, Turns
from kit.record.wiring import Wiring
from kit.text.translation import tr
from kit.view.cards.turns import turns_card
from kit.view.picture.draw import Picture
from kit.view.picture.markup import tag
from kit.view.picture.web_files import styled_html


def register(ipython: Any) -> None:
    """Tell IPython how to display graphs, runs and findings."""
    formatters = ipython.display_formatter.formatters
    formatters["image/svg+xml"].for_type(CompiledGraph, lambda graph: _svg_of(graph.wiring))
    formatters["image/svg+xml"].for_type(Run, _svg_of)
    formatters["text/plain"].for_type(Run, lambda run, page, _: page.text(repr(Picture(run))))
    formatters["text/html"].for_type(Turns, lambda runs: turns_card(runs)._repr_html_())
    formatters["text/plain"].for_type(Turns, lambda runs, page, _: page.text(turns_card(runs).text))
    formatters["text/html"].for_type(Findings, _findings_html)
    formatters["text/plain"].for_type(Findings, lambda got, page, _: page.text(_findings_text(got)))


def _svg_of(subject: Wiring | Run) -> str:
    return Picture(subject)._repr_svg_()


def _findings_text(findings: Findings) -> str:
    return "\n".join(map(str, findings)) or tr("No findings.")


def _findings_html(findings: Findings) -> str:
    """Write a card for each finding, with the same HTML as the explorer's findings.js."""
    cards = [
        tag(
            "div",
            f"ww-finding-card ww-level-{finding.level}",
            tag("code", "ww-code", finding.code),
            tag("span", "ww-where", " " + tr("at {node}", node=finding.place)),
            *[tag("span", "ww-level", " " + tr("notice"))] * (finding.level == "notice"),
            tag("p", "", finding.message),
        )
        for finding in findings
    ]
    content = tag(
        "div", "ww-findings", *(cards or [tag("p", "ww-all-clear", tr("✓ No findings."))])
    )
    return styled_html(content, "cards/findings.css")
