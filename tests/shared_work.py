"""Work that two test files need, and that is done once, also when they run in two processes."""

import os
import pickle
from hashlib import sha256

import pytest

from kit.catalog.files import write_atomically
from kit.grading import grader
from kit.text.translation import current_language


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that is new for this run of pytest, and the same for all its processes."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base


@pytest.fixture
def shared_verdicts(shared_folder, monkeypatch):
    """In this test, an answer is not run again if another test with this fixture has run it."""
    host = grader.default_host()

    def run_once(exercise, source, limits):
        key = repr((exercise.checks_file, source, limits, exercise.language, current_language()))
        file = shared_folder / "verdicts" / sha256(key.encode()).hexdigest()
        if not file.exists():
            write_atomically(file, pickle.dumps(host(exercise, source, limits)), durable=False)
        return pickle.loads(file.read_bytes())

    monkeypatch.setattr(grader, "default_host", lambda: run_once)
