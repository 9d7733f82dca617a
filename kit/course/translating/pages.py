"""Translate the pages of Whichway's manual that a learner needs, such as `README.zh.md`."""

import posixpath
import re
from pathlib import Path

from babel.messages import Catalog

from kit.catalog.passages import Translate
from kit.catalog.passages.markdown import translated_markdown

PAGES = ["README.md", "docs/install.md", "docs/learning.md", "docs/troubleshooting.md"]
CATALOG = "manual"

_LINKED_FILE = re.compile(r"(?<=\]\()(?!https?:)[^)#]+")
_HEADING = re.compile(r"#{2,} (.*)")


def texts_of_pages(root: Path) -> Catalog:
    texts = Catalog()
    for page in PAGES:

        def add(passage: str, note: str, page: str = page) -> str:
            texts.add(passage, locations=[(page, 1)], auto_comments=[note])
            return passage

        translated_markdown((root / page).read_text(encoding="utf-8"), add, "Text")
    return texts


def translated_pages(root: Path, language: str, translate: Translate) -> dict[Path, str]:
    """The text of each page, by the file that it belongs in."""

    def with_anchor(passage: str, note: str) -> str:
        """Links name a heading by its English words."""
        if heading := _HEADING.fullmatch(passage):
            anchor = re.sub(r"[^\w -]", "", heading[1].lower()).replace(" ", "-")
            return f'<a id="{anchor}"></a>\n\n{translate(passage, note)}'
        return translate(passage, note)

    made = {}
    for page in PAGES:
        text = translated_markdown((root / page).read_text(encoding="utf-8"), with_anchor, "Text")
        made[root / _beside(page, language)] = (
            f"<!-- `kit translate {language}` makes this page. "
            f"Edit locales/{language}/{CATALOG}.po. -->\n\n{_relinked(text, page, language, root)}"
        )
    return made


def _relinked(text: str, page: str, language: str, root: Path) -> str:
    """Link to each page, lesson and picture in the same language, where there is one."""
    folder = posixpath.dirname(page) or "."

    def relink(link: re.Match[str]) -> str:
        file = posixpath.normpath(posixpath.join(folder, link[0]))
        if file == page:  # This link leads back to the English.
            return link[0]
        for other in (_beside(file, language), f"locales/{language}/{file}"):
            if file in PAGES or (root / other).exists():
                return posixpath.relpath(other, folder)
        return link[0]

    return _LINKED_FILE.sub(relink, text)


def _beside(file: str, language: str) -> str:
    stem, suffix = posixpath.splitext(file)
    return f"{stem}.{language}{suffix}"
