"""Tell the learner where a fresh copy of a lesson is, or how to get one."""

from pathlib import Path
from urllib.parse import quote

from kit.catalog.fresh_copies import FreshCopy
from kit.text.translation import tr
from kit.view.cards.card import Card, phrase
from kit.view.picture.markup import tag


def fresh_copy_card(copy: FreshCopy, link: Path) -> Card:
    """`link` is the path of the copy from the notebook that shows the card."""
    if copy.is_new:
        before = tr("Here is a fresh copy of the lesson: ")
        after = tr("Your own notebook is not changed. Exercises that you pass in either one count.")
    else:
        before = tr("You already have a fresh copy of the lesson: ")
        after = tr("Nothing was changed.")
        if copy.is_edited:
            after = tr("You have edited it. To get another one, rename it and run this cell again.")
    anchor = tag("a", "", copy.path.name, href=quote(link.as_posix()))
    content = tag("div", "", tag("p", "", tag("span", "", before), anchor), tag("p", "", after))
    return Card(f"{before}{copy.path.name}\n{after}", content, "board.css")


def newer_version_card(command: str) -> Card:
    text = tr(
        "This lesson has a newer version. To get it, run `{command}` in a new cell. "
        "This notebook and your passes will be kept.",
        command=command,
    )
    return Card(text, tag("div", "", phrase(text)), "board.css")
