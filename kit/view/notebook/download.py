"""`%download` gives the learner all their work as one zip file, which `kit grade` can read."""

import json
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from IPython.core.error import UsageError

from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in
from kit.catalog.language import LANGUAGE_FILE
from kit.catalog.lookup import find_course, find_workspace
from kit.text.names import join_sentences
from kit.text.translation import tr, tr_later
from kit.view.cards.card import Card, phrase
from kit.view.picture.markup import tag

FILE_NAME = "whichway-work.zip"
MOST_MEGABYTES = 50

_TO_GO_ON = tr_later(
    "To go on with this work on a computer, install the course there. Then unpack the zip into a "
    "new folder, and run `kit lab FOLDER`."
)
_TO_GO_ON_WITH_ADDRESS = tr_later(
    "To go on with this work on a computer, get the course from the address below. Then unpack "
    "the zip into a new folder, and run `kit lab FOLDER --course COURSE_FOLDER`."
)


def register(ipython: Any) -> None:
    folder = Path.cwd()  # The notebook's, before any cell can change directory.

    def download(line: str) -> Card:
        """Give a link to one zip file with your notebooks, your other files and your passes."""
        return _link_card(zip_workspace(find_workspace(folder)), _address_of_course(folder))

    ipython.register_magic_function(download, "line")


def zip_workspace(workspace: Path) -> bytes:
    """The saved files and the progress. Notebooks lose their outputs, which may hold a zip."""
    files = files_in(workspace)
    for file in [*workspace.glob(".whichway/*/*.json"), *workspace.glob(LANGUAGE_FILE.as_posix())]:
        files[file.relative_to(workspace).as_posix()] = file
    content, size = BytesIO(), 0
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            if (size := size + file.stat().st_size) > MOST_MEGABYTES * 1_000_000:
                raise UsageError(
                    tr(
                        "Your files are over {most} MB together. Delete the large ones, or "
                        "download each notebook with File > Download.",
                        most=MOST_MEGABYTES,
                    )
                )
            data = file.read_bytes()
            archive.writestr(name, _without_outputs(data) if file.suffix == ".ipynb" else data)
    return content.getvalue()


def _without_outputs(data: bytes) -> bytes:
    with suppress(ValueError, TypeError, KeyError):  # A damaged notebook is kept as it is.
        notebook = json.loads(data)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        return json.dumps(notebook, indent=1).encode()
    return data


def _address_of_course(folder: Path) -> str | None:
    with suppress(CourseError):  # The learner must get their work even so.
        return find_course(folder).settings.address
    return None


def _link_card(archive: bytes, course_address: str | None) -> Card:
    address = f"data:application/zip;base64,{b64encode(archive).decode()}"
    link = tag("a", "", tr("Download {file}", file=FILE_NAME), href=address, download=FILE_NAME)
    about = tr(
        "It holds your notebooks as they were last saved, and the exercises that you have passed. "
        "After more work, run this cell again to get a new file."
    )
    content = tag("div", "", tag("p", "", link), tag("p", "", about))
    advice = tr(_TO_GO_ON_WITH_ADDRESS if course_address else _TO_GO_ON)
    content.append(tag("p", "", phrase(advice)))
    if course_address:
        content.append(tag("p", "", tag("a", "", course_address, href=course_address)))
    return Card(
        join_sentences(tr("A link to {file}.", file=FILE_NAME), about), content, "board.css"
    )
