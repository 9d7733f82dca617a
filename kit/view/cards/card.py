"""Show a verdict, a hint, a quiz or the progress board as a card.

A card is plain HTML with no script and no widget. So it needs no kernel, is the same when a saved
notebook is opened again, and still reads well where its styles are removed.
"""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring

from markdown_it import MarkdownIt

from kit.view.picture.markup import tag
from kit.view.picture.text_width import CHINESE
from kit.view.picture.web_files import styled_html

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
# A browser shows a line break as a space, which does not belong between two Chinese characters.
_BREAK_IN_CHINESE = re.compile(f"(?<={CHINESE})\n(?={CHINESE})")


@dataclass(frozen=True, repr=False)
class Card:
    """An output that is HTML in a notebook, and text in a terminal."""

    text: str
    content: Element
    stylesheet: str

    def show(self) -> None:
        from IPython.display import display  # `kit progress` has no need of IPython.

        display(self)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # Without that second class, the text between two dollar signs would be set as a formula.
        card = tag("div", "ww-card mathjax_ignore", self.content)
        return styled_html(card, "cards/card.css", f"cards/{self.stylesheet}")


def prose(markdown: str) -> Element:
    """Turn an author's Markdown into HTML."""
    element = fromstring(f'<div class="ww-card-prose">{_MARKDOWN.render(markdown)}</div>')
    for part in element.iter():
        if part.tag != "code":
            part.text = part.text and _BREAK_IN_CHINESE.sub("", part.text)
        part.tail = part.tail and _BREAK_IN_CHINESE.sub("", part.tail)
    return element


def phrase(text: str) -> Element:
    """Turn one line into HTML. Backticks mark code, and nothing else is markup."""
    parts = enumerate(text.split("`"))
    return tag(
        "span", "", *(tag("code" if i % 2 else "span", "", part) for i, part in parts if part)
    )


def fold(title: Element | str, *inside: Element, classes: str = "") -> Element:
    """Hide content until the reader opens its title."""
    return tag("details", classes, tag("summary", "", title), *inside)
