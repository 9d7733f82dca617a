import pytest

from tests.runners.reruns.graphs import reloaded


@pytest.fixture(params=["live", "loaded"])
def kept(request, tmp_path):
    """Gives a run as it is, and then as it comes back from a file."""
    return lambda run: run if request.param == "live" else reloaded(run, tmp_path)
