import gc
import os
import signal
from pathlib import Path

import pytest

from tests.grading.courses import small_exercise
from tests.postgres import postgres, postgres_server  # noqa: F401
from tests.shared_work import shared_folder, shared_verdicts  # noqa: F401

os.environ["AGNO_TELEMETRY"] = "false"
os.environ.pop("WHICHWAY_LANG", None)  # The tests read English, unless they choose a language.

TESTS = Path(__file__).parent
# The first two start together. While one builds the site, the other grades the answers for both.
FIRST = [
    "test_course.py",
    "browser/site/test_pyodide.py",
    "test_install.py",
    "browser",
    "course",
    "conformance",
]


@pytest.fixture
def doubling(tmp_path):
    return small_exercise(tmp_path / "我的 课程")


def pytest_configure(config):
    """With `-n`, a file's tests stay in one process, so that its fixtures are made only once."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
    if config.getoption("dist", None) == "load":
        config.option.dist = "loadfile"
        config.option.loadscopereorder = False  # It would start with the files of many quick tests.


def pytest_collection_modifyitems(items):
    """Mark the browser tests. Run the longest files first, so that the processes end together."""
    for item in items:
        if item.path.is_relative_to(TESTS / "browser"):
            item.add_marker(pytest.mark.browser)
    items.sort(key=lambda item: [not item.path.is_relative_to(TESTS / name) for name in FIRST])


def pytest_collection_finish():
    gc.freeze()  # Or each garbage collection would scan all the modules that the tests import.
