import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from IPython.core.error import UsageError

from kit.catalog.course import read_course
from kit.course.release.release import release
from kit.grading.progress import record_pass
from kit.view.notebook import download
from tests.course.tiny import write


def test_the_zip_has_the_work_and_the_passes_but_no_outputs(tmp_path, monkeypatch):
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    cell = {"cell_type": "code", "source": "答案 = 1", "outputs": ["large"], "execution_count": 3}
    write(tmp_path / "我的/课.ipynb", json.dumps({"cells": [cell]}))
    write(tmp_path / "damaged.ipynb", "{half")
    write(tmp_path / "notes.py", "mine")
    write(tmp_path / ".env", "secret")
    record_pass(tmp_path, "warm_up")

    archive = ZipFile(BytesIO(download.zip_workspace(tmp_path)))
    files = {name: archive.read(name) for name in archive.namelist()}
    [saved] = json.loads(files.pop("我的/课.ipynb"))["cells"]
    assert saved == cell | {"outputs": [], "execution_count": None}
    assert files.pop(".whichway/passed/warm_up.json")
    assert files == {"damaged.ipynb": b"{half", "notes.py": b"mine"}


def test_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MOST_MEGABYTES", 0.001)
    write(tmp_path / "data.csv", "1," * 1000)
    with pytest.raises(UsageError, match="Delete the large ones"):
        download.zip_workspace(tmp_path)


def test_the_card_gives_the_address_of_a_released_course(tmp_path):
    address = "https://example.org/course?a=1&b=2"
    settings = f'version = 1\naddress = "{address}"\nbundled_lessons = [0]'
    write(tmp_path / "mine/course.toml", settings)
    released = release(read_course(tmp_path / "mine"), tmp_path / "theirs")
    card = download._link_card(b"", download._address_of_course(released.root))
    assert [link.get("href") for link in card.content.iter("a")][1:] == [address]
