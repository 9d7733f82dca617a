"""The site is built once, also when the tests run in several processes."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser.server import KIT

BUILD_SECONDS = 600


@pytest.fixture(scope="session")
def built_site(shared_folder):
    """The folder that `kit site` wrote. To test one that you built, name it in WHICHWAY_SITE."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no npm on PATH.")
    if given := os.environ.get("WHICHWAY_SITE"):
        return Path(given)
    shared = shared_folder / "网站 site"
    try:
        shared.mkdir()  # Only one process can do this, and that one builds.
    except FileExistsError:
        deadline = time.monotonic() + BUILD_SECONDS
        while not (shared / "done").exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        with (shared / "log").open("wb") as log:
            subprocess.run([KIT, "site", "site"], cwd=shared, stdout=log, stderr=log)
        (shared / "done").touch()
    log = (shared / "log").read_text(encoding="utf-8")
    assert "The site is in site" in log, log
    return shared / "site"
