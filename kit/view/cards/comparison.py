"""What `compare` returns: a short explanation as text, and a card with both paths in a notebook."""

import re
from base64 import b64encode
from dataclasses import dataclass
from difflib import SequenceMatcher
from xml.etree.ElementTree import Element

from kit.comparison.difference import Difference
from kit.record.run import Run, outcome_of, path_of
from kit.text.translation import tr, tr_later
from kit.text.values import one_line, truncate
from kit.view.cards.card import Card
from kit.view.picture.markup import tag
from kit.view.picture.placing import NoPicture
from kit.view.picture.two_paths import two_paths_svg

_SAME = tr_later("The runs are the same.")
_SIDES = {"ww-first": tr_later("First run"), "ww-second": tr_later("Second run")}
_WORD = re.compile(r"[A-Za-z0-9_]+|.", re.DOTALL)  # Chinese has no spaces between its words.
_IN_A_LINE, _IN_A_CARD = 44, 1200  # How many characters of each value are shown.


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """It is true if the runs are the same, so `assert compare(a, b)` can fail."""

    first: Run
    second: Run
    difference: Difference | None

    @property
    def same(self) -> bool:
        return self.difference is None

    @property
    def step(self) -> int | None:
        """The first step that differs. Step 0 is the input."""
        return self.difference.steps[0] if self.difference else None

    @property
    def reason(self) -> str | None:
        """What differs in that step, such as "route", "write", "prompt" or "arguments"."""
        return self.difference.reason if self.difference else None

    def __bool__(self) -> bool:
        return self.same

    def __repr__(self) -> str:
        """One short line, since pytest cuts a longer one."""
        if (found := self.difference) is None:
            return tr(_SAME)
        first, second = (
            repr(text) if found.is_between_texts else one_line(text, _IN_A_LINE)
            for text in found.excerpts(_IN_A_LINE)
        )
        place = f"{truncate(found.place, 40)}: " if found.place else ""
        return f"{_title_of(found)} {place}{first} → {second}"

    def _repr_html_(self) -> str:
        found = self.difference
        title = _title_of(found) if found else f"✓ {tr(_SAME)}"
        paths = [tag("span", "", f"{path_of(run)} ({outcome_of(run)})") for run in self._runs]
        parts = [tag("p", "ww-compare-title" if found else "ww-compare-title ww-same", title)]
        if found:
            parts += [tag("p", "", tag("code", "", found.place))] if found.place else []
            parts.append(_sides(_marked(*found.excerpts(_IN_A_CARD))))
        parts += [self._picture(), _sides(paths)]
        return Card(repr(self), tag("div", "ww-compare", *parts), "comparison.css")._repr_html_()

    @property
    def _runs(self) -> tuple[Run, Run]:
        return self.first, self.second

    def _picture(self) -> Element:
        try:
            svg = two_paths_svg(self.first, self.second, self.difference)
        except NoPicture as refusal:
            return tag("p", "ww-card-aside", str(refusal))
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        return tag("img", "", src=source, alt=tr("The paths of both runs on one picture"))


def _title_of(found: Difference) -> str:
    return tr("Step {step}: {sentence}", step=found.step_label, sentence=found.sentence)


def _sides(contents: list[Element]) -> Element:
    rows = [
        tag("div", side, tag("b", "", tr(name)), content)
        for (side, name), content in zip(_SIDES.items(), contents, strict=True)
    ]
    return tag("div", "ww-compare-sides", *rows)


def _marked(first: str, second: str) -> list[Element]:
    """Both texts, with the words marked that only one of them has."""
    mine, theirs = _WORD.findall(first), _WORD.findall(second)
    blocks = [tag("pre"), tag("pre")]
    for change, *ends in SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes():
        spans = mine[ends[0] : ends[1]], theirs[ends[2] : ends[3]]
        for block, words in zip(blocks, spans, strict=True):
            if words:
                block.append(tag("span" if change == "equal" else "mark", "", "".join(words)))
    return [block if len(block) else tag("pre", "ww-card-aside", tr("(empty)")) for block in blocks]
