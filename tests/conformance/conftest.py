import pytest

from tests.conformance.engines import ENGINES


@pytest.fixture(params=ENGINES.values(), ids=list(ENGINES))
def on(request):
    """Runs a test once on each engine."""
    return request.param
