import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


@pytest.fixture
def start_kernel(tmp_path, monkeypatch):
    """Starts IPython in a folder and runs `%load_ext kit`. Each call is a restart."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)

    def stop():
        if InteractiveShell.initialized():
            InteractiveShell.instance().reset()
            InteractiveShell.instance().cleanup()
            InteractiveShell.clear_instance()

    def start(folder):
        stop()
        monkeypatch.chdir(folder)
        shell = InteractiveShell.instance(config=Config(HistoryManager={"hist_file": ":memory:"}))
        shell.run_line_magic("load_ext", "kit")
        return shell

    yield start
    stop()
