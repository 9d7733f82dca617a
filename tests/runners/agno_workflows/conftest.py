import logging

import pytest


@pytest.fixture(autouse=True)
def quiet_agno():
    """Agno formats a traceback for each failure, which takes far longer than the run."""
    logging.disable(logging.CRITICAL)
    yield
    logging.disable(logging.NOTSET)
