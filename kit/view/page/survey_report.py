"""Write a survey as HTML: the picture with its counts, and the tables under it."""

from collections.abc import Container, Iterator, Mapping
from itertools import islice
from xml.etree.ElementTree import Element

from kit.diagnosis.tally import Group, Link, Tally, commonest
from kit.record.address import format_address
from kit.record.secrets import Secrets
from kit.text.errors import format_failure
from kit.text.names import display_name, join_items
from kit.text.translation import language_tag, tr, tr_later
from kit.text.values import one_line
from kit.view.picture.counted import counted_picture
from kit.view.picture.markup import tag
from kit.view.picture.placing import NoPicture

MOST_PATHS, MOST_CAUSES = 10, 50
THREADS_IN_A_ROW = 3

_NO_APP = tr_later(
    "The graph was not given, so the picture has only the edges that the threads took. "
    "Branches that were never taken cannot be known."
)
_NO_STEPS = tr_later("No steps were stored, so branches that were never taken cannot be known.")


class Report:
    """`can_open` holds the ids of the threads that a click opens."""

    def __init__(self, tally: Tally, can_open: Container[str]) -> None:
        self.tally, self.can_open = tally, can_open

    def html(self, *notes: Element) -> Element:
        tally = self.tally
        heading = tag("p", "ww-survey-total", headline(tally))
        parts = [heading, self._picture(), *self._never_taken()]
        for title, groups, most in tables_of(tally):
            parts += self._table(title, groups, most)
        parts += self._unreadable()
        return tag("div", "ww-survey mathjax_ignore", *parts, *notes, lang=language_tag())

    def _picture(self) -> Element:
        try:
            return tag("div", "ww-survey-picture", counted_picture(self.tally))
        except NoPicture as refusal:
            return tag("p", "ww-survey-aside", str(refusal))

    def _never_taken(self) -> list[Element]:
        links = self.tally.never_taken
        if not links:
            return [tag("p", "ww-survey-aside", describe_never_taken(self.tally))]
        edges = (tag("li", "", link_text(link)) for link in links)
        return [tag("h3", "", tr("Never taken")), tag("ul", "ww-survey-never", *edges)]

    def _table(self, title: str, groups: list[Group], most: int) -> list[Element]:
        rows = [self._row(group) for group in groups[:most]]
        parts = [tag("h3", "", title), tag("table", "", *rows)] if rows else []
        if rest := groups[most:]:
            turns = sum(group.turns for group in rest)
            text = tr(
                "Rows that are not shown: {rows:,}. Their turns: {turns:,}.",
                rows=len(rest),
                turns=turns,
            )
            parts.append(tag("p", "ww-survey-aside", text))
        return parts

    def _row(self, group: Group) -> Element:
        share = group.turns / self.tally.turns
        what = [tag("b" if group.message else "span", "", title_of(group))]
        what += [tag("p", "", one_line(group.message, 600))] if group.message else []
        bar = tag("span", "ww-survey-bar", tag("i", "", " ", style=f"width:{share:.1%}"))
        return tag(
            "tr",
            "",
            tag("td", "ww-survey-count", f"{group.turns:,}"),
            tag("td", "ww-survey-share", bar, title=tr("{share:.1%} of the turns", share=share)),
            tag("td", "ww-survey-what", *what),
            tag("td", "ww-survey-threads", *self._threads(group.threads)),
        )

    def _threads(self, threads: Mapping[str, int]) -> Iterator[Element]:
        for thread, turn in islice(threads.items(), THREADS_IN_A_ROW):
            text = label_of(thread)
            if thread in self.can_open:
                number = self.tally.threads.index(thread)
                yield tag("button", "", text, type="button", data_thread=number, data_turn=turn)
            else:
                yield tag("code", "", text)
        if len(threads) > THREADS_IN_A_ROW:
            yield tag("span", "ww-survey-aside", "…")

    def _unreadable(self) -> list[Element]:
        unreadable = self.tally.unreadable
        rows = [
            tag(
                "tr",
                "",
                tag("td", "", tag("code", "", label_of(thread))),
                tag("td", "", _masked(reason)),
            )
            for thread, reason in islice(unreadable.items(), THREADS_IN_A_ROW)
        ]
        title = _count_unreadable(self.tally)
        return [tag("h3", "", title), tag("table", "", *rows)] if rows else []


def tables_of(tally: Tally) -> list[tuple[str, list[Group], int]]:
    """Each table's title, its groups, and how many of these it shows. The faults come first."""
    found = commonest(tally.findings)
    notices = [group for group in found if group.finding and group.finding.level == "notice"]
    unusual = [group for group in (tally.other_wiring, tally.without_steps) if group.turns]
    return [
        (tr("Outcomes"), commonest(tally.outcomes), MOST_CAUSES),
        (tr("Failures"), commonest(tally.failures), MOST_CAUSES),
        (tr("Findings"), [group for group in found if group not in notices], MOST_CAUSES),
        (tr("Commonest paths"), commonest(tally.paths), MOST_PATHS),
        (tr("Notices"), notices, MOST_CAUSES),
        (tr("Other turns"), unusual, MOST_CAUSES),
    ]


def as_text(tally: Tally) -> str:
    lines = [headline(tally), describe_never_taken(tally)]
    for title, groups, most in tables_of(tally):
        lines += [tr("{heading}:", heading=title)] if groups else []
        for group in groups[:most]:
            is_failure = group.message and group.finding is None
            what = format_failure(title_of(group), group.message) if is_failure else title_of(group)
            threads = ", ".join(map(label_of, islice(group.threads, 3))) + ", …" * (
                len(group.threads) > 3
            )
            lines.append(f"{group.turns:>7,}  {one_line(what, 200)}  ({threads})")
    if tally.unreadable:
        thread, reason = next(iter(tally.unreadable.items()))
        lines.append(_count_unreadable(tally))
        lines.append(f"  {label_of(thread)}: {_masked(reason)}")
    return "\n".join(lines)


def headline(tally: Tally) -> str:
    return tr(
        "Threads: {threads:,} · Turns: {turns:,}", threads=len(tally.threads), turns=tally.turns
    )


def _count_unreadable(tally: Tally) -> str:
    return tr("Threads that could not be read: {count:,}", count=len(tally.unreadable))


def describe_never_taken(tally: Tally) -> str:
    links = tally.never_taken
    if links is None:
        return tr(_NO_STEPS if tally.wiring else _NO_APP)
    if not links:
        return tr("Every edge that the graph declares was taken.")
    return one_line(tr("Never taken: {edges}", edges=join_items(map(link_text, links))), 2000)


def label_of(thread: str) -> str:
    return _masked(thread, 64) or "''"


def _masked(text: str, most: int = 400) -> str:
    return one_line(Secrets([text]).mask(text), most)


def title_of(group: Group) -> str:
    if not group.address:
        return group.name
    return tr("{name} at {place}", name=group.name, place=group.place)


def link_text(link: Link) -> str:
    within, *names = link
    return " → ".join(format_address([*within, display_name(name)]) for name in names)
