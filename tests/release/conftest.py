from pathlib import Path
from zipfile import ZipFile

import pytest

RELEASE = Path(__file__).with_name("0c9524e")


@pytest.fixture
def unpack(tmp_path):
    """Unpacks one of the archives that the release made, and returns the folder."""

    def unpacked(name):
        with ZipFile(RELEASE / f"{name}.zip") as archive:
            archive.extractall(tmp_path / name)
        return tmp_path / name

    return unpacked
