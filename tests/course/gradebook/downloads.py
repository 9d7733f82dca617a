"""Downloads for the tests, as dicts from a path to the file's content."""

import io
import json
import os
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tests.course.tiny import RIGHT, STARTER, TRIPLE


def notebook(*sources, **answers):
    sources = [*sources, *(f"%%exercise {name}\n{code}" for name, code in answers.items())]
    return json.dumps({"cells": [{"cell_type": "code", "source": each} for each in sources]})


GOOD, BAD, UNTOUCHED = (notebook(double=code) for code in (RIGHT, TRIPLE, STARTER))
EXAMPLE = "size = 1\ndouble = str"  # A cell of the lessons, which has a name of the exercise.
LATER_LESSON = notebook(again=RIGHT)


class _NamedInBytes(ZipInfo):
    """A name in the local code page, as Windows writes it: with no flag for UTF-8."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("cp437"), self.flag_bits


def zipped(files):
    archive = io.BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, content in files.items():
            member = _NamedInBytes(name.decode("cp437")) if isinstance(name, bytes) else name
            writer.writestr(member, content, ZIP_DEFLATED)
    return archive.getvalue()


def as_zip(folder, files):
    (folder / "download.zip").write_bytes(zipped(files))
    return folder / "download.zip"


def as_folder(folder, files):
    for name, content in files.items():
        path = folder / "download" / os.fsdecode(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / "download"
