import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from kit.view.explorer import open_explorers, session


@pytest.fixture(autouse=True)
def alone_and_never_slow(monkeypatch):
    """A busy machine must not bring up the Run button."""
    monkeypatch.setattr(session, "SLOW_SECONDS", 60)
    for explorer in list(open_explorers.explorers):
        explorer.close()


@pytest.fixture
def shell(tmp_path):
    config = Config({"HistoryManager": {"enabled": False}})
    main = sys.modules["__main__"]
    yield InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main
