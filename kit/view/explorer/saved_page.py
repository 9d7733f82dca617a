"""Write an explorer's runs as one HTML file, which needs no kernel and no network."""

import json
import os
from html import escape
from pathlib import Path
from string import Template

from kit.record.stored import Values
from kit.view.explorer.javascript import bundle, read_modules
from kit.view.explorer.page_data import PARTS_THAT_RUN_NODES, PageBuilder
from kit.view.explorer.viewer import Viewer
from kit.view.explorer.widget import STYLES
from kit.view.picture.web_files import read_web_files


def save_page(viewer: Viewer, path: str | os.PathLike[str]) -> None:
    file = Path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"An explorer is saved as a web page, so end the name {file.name!r} with .html. "
            "To keep a run as JSON, use run.save."
        )
    if viewer.current.run is None:
        raise ValueError("This explorer shows no run, so there is nothing to save. Run it first.")
    page = Template(read_web_files("explorer/saved.html")).substitute(
        title=escape(file.stem),
        styles=STYLES + read_web_files("explorer/saved.css"),
        data=json.dumps(_data_of(viewer)).replace("<", r"\u003c"),  # No text can end the element.
        script=bundle(read_modules(), "saved.js"),
    )
    file.write_text(page, encoding="utf-8", newline="\n")


def _data_of(viewer: Viewer) -> Values:
    """The page data of every turn. Pictures and texts that turns share are stored once."""
    show = [part for part in viewer.widget.show if part not in PARTS_THAT_RUN_NODES]
    show = list(dict.fromkeys(["steps", *show]))
    builder = PageBuilder(show)
    for turn in viewer.turns:
        builder.add_edges(viewer.wiring_of(turn), turn.run)
    shared: dict[str, int] = {}

    def index_of(item: object) -> int:
        return shared.setdefault(json.dumps(item), len(shared))

    pages = []
    for turn in viewer.turns:
        page = builder.build(viewer.wiring_of(turn), turn)
        items = [index_of(item) for item in page["items"]]
        pages.append(page | {"items": items, "picture": index_of(builder.picture)})
    return {
        "show": show,
        "turns": viewer.widget.turns,
        "chosen": viewer.chosen,
        "pages": pages,
        "shared": [json.loads(item) for item in shared],
    }
