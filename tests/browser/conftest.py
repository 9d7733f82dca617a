"""Every browser test gets `lab`: a new page on the one `kit lab` that they share."""

import pytest

from tests.browser.chromium import chromium, new_page
from tests.browser.lab import Lab
from tests.browser.server import kit_lab


# Playwright keeps an event loop running in this thread, which would break other tests' asyncio.run.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with kit_lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture
def lab(page, server):
    lab = Lab(page, server)
    yield lab
    lab.shut_down()
