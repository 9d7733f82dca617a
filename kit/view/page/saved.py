"""Write runs as one HTML file, which needs no kernel and no network."""

import json
import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from kit.record.atomic import write_atomically
from kit.record.file.masked import without_secrets
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.translation import language_tag, tr
from kit.text.web_catalog import web_catalog
from kit.view.page.bundle import bundle, read_modules, read_styles
from kit.view.page.page_data import PARTS_OF_A_RUN, PARTS_THAT_RUN_NODES, PageBuilder
from kit.view.page.turn import Turn
from kit.view.page.value_table import ValueTable
from kit.view.picture.result_line import describe_result
from kit.view.picture.turn_summary import summarize
from kit.view.picture.web_files import read_web_files


def save_page(
    turns: Sequence[Turn],
    path: str | os.PathLike[str],
    show: Iterable[str] = PARTS_OF_A_RUN,
    chosen: int = -1,
) -> None:
    """Write the turns that have a run. The page opens at the turn `chosen`."""
    write_page(path, data_of(turns, show) | {"chosen": chosen % len(turns)}, "saved.js")


def page_file(path: str | os.PathLike[str]) -> Path:
    file = Path(path).expanduser()
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            tr(
                "This is saved as a web page, so end the name {name!r} with .html. "
                "To keep a run as JSON, use run.save.",
                name=file.name,
            )
        )
    return file


def write_page(path: str | os.PathLike[str], data: Values, script: str) -> None:
    """`script` is the file in `web` that shows the data."""
    file = page_file(path)
    no_script = tr(
        "This page needs JavaScript to show the run. In JupyterLab, press Trust HTML above."
    )
    page = Template(read_web_files("page/saved.html")).substitute(
        language=language_tag(),
        title=escape(file.stem),
        no_script=escape(no_script),
        styles=read_styles(),
        data=as_json(data | {"catalog": web_catalog()}),
        script=bundle(read_modules(), script),
    )
    write_atomically(file, page.encode(errors="backslashreplace"))


def _without_secrets(turns: Sequence[Turn]) -> list[Turn]:
    """A page cuts and rewrites texts, so their secrets are masked before it is made."""
    runs = [each.run for turn in turns for each in (turn, turn.paused) if each and each.run]
    masked = dict(zip(runs, without_secrets(runs), strict=True))

    def remade(turn: Turn, run: Run) -> Turn:
        paused = turn.paused
        answer = run.pauses[-1].answer if run.pauses else None
        before = paused._replace(run=masked[paused.run]) if paused and paused.run else None
        return Turn(describe_result(run, turn.result.keys), run, before, answer)

    return [remade(turn, masked[turn.run]) for turn in turns if turn.run]


def data_of(turns: Sequence[Turn], parts: Iterable[str] = PARTS_OF_A_RUN) -> Values:
    """The page data of every turn. Pictures and texts that turns share are stored once."""
    show = [part for part in dict.fromkeys(["steps", *parts]) if part not in PARTS_THAT_RUN_NODES]
    runs = [(turn, turn.run) for turn in _without_secrets(turns) if turn.run]
    builder = PageBuilder(show)
    for _, run in runs:
        builder.add_edges(run.wiring, run)
    table = ValueTable(is_whole=True)
    pages = []
    for turn, run in runs:
        page = builder.build(run.wiring, turn, table)
        pages.append(page | {"items": None, "picture": table.texts.index_of(builder.picture)})
    return {
        "show": show,
        "turns": [summarize(run)._asdict() for _, run in runs] if len(runs) > 1 else [],
        "pages": pages,
        "items": table.items,
    }


def as_json(data: Values) -> str:
    """JSON in which no text can end the element around it. Chinese stays as short as it is."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", r"<\/").replace("<!", r"\u003c!")
