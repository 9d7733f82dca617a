"""Show the turns of a thread as a table."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from kit.record.run import Run
from kit.text.translation import tr
from kit.view.cards.card import Card, phrase
from kit.view.picture.markup import tag
from kit.view.picture.turn_summary import TurnSummary, list_turns, summarize


def turns_card(runs: Iterable[Run]) -> Card:
    summaries = [summarize(run) for run in runs]
    titles = tr("Turn"), tr("Input"), tr("Path"), tr("Outcome")
    head = tag("tr", "", *(tag("th", "", title) for title in titles))
    rows = [_row(number, summary) for number, summary in enumerate(summaries, 1)]
    advice = phrase(tr("To go through a turn step by step, pass this list to `explore`."))
    content = tag("div", "", tag("table", "", head, *rows), tag("p", "ww-card-aside", advice))
    return Card("\n".join(list_turns(summaries)), content, "turns.css")


def _row(number: int, summary: TurnSummary) -> Element:
    texts = str(number), summary.asked, summary.path, " · ".join(summary.flags) or "finished"
    tone = "ww-failed" if summary.outcome == "failed" else "ww-flagged" * bool(summary.flags)
    return tag("tr", tone, *(tag("td", "", text) for text in texts))
