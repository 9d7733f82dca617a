"""Check that a lesson's links lead somewhere in a learner's workspace."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from kit.catalog.course import Course
from kit.course.notebooks import read_notebook


def broken_links(lesson: Path, course: Course) -> Iterator[str]:
    folder = lesson.parent.resolve()
    files = {folder / name: path for name, path in course.workspace_files().items()}
    for link in _links(lesson):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = (folder / (address.path or lesson.name)).resolve()
        if not target.is_relative_to(folder):
            yield f"The link to {link} leaves notebooks/, which is all that a learner gets."
        elif not (target := files.get(target, target)).exists():
            yield f"The link to {link} leads to no file. Correct it."
        elif target.suffix == ".ipynb" and address.fragment not in ("", *_anchors(target)):
            yield f"The link to {link} leads to no heading. Correct it."


def _links(lesson: Path) -> Iterator[str]:
    for block in _blocks(lesson):
        for token in block.children or []:
            if link := token.attrs.get("href") or token.attrs.get("src"):
                yield unquote(str(link))


def _anchors(lesson: Path) -> Iterator[str]:
    """JupyterLab names a heading by its text, with hyphens for spaces."""
    for opening, inside in pairwise(_blocks(lesson)):
        if opening.type == "heading_open":
            yield "".join(token.content for token in inside.children or []).replace(" ", "-")


def _blocks(lesson: Path) -> Iterator[Token]:
    for cell in read_notebook(lesson).cells:
        if cell.cell_type == "markdown":
            yield from MarkdownIt().parse(cell.source)
