"""Every browser test gets `lab`: JupyterLab with nothing open, on the one shared `kit lab`."""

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


# To load JupyterLab takes twice as long as to run a lesson, so the tests of a file share the page.
@pytest.fixture(scope="module")
def shared_lab(browser, server):
    with new_page(browser) as page:
        yield Lab(page, server)


@pytest.fixture
def lab(shared_lab):
    shared_lab.hosts.clear()
    shared_lab.console_errors.clear()
    yield shared_lab
    shared_lab.close_all()
