"""deploy/jupyterhub_config.py on a real hub, on the loopback address, with two users.

Opt in: install jupyterhub and this project in an environment, put configurable-http-proxy on
PATH, and set WHICHWAY_TEST_HUB to that environment's `jupyterhub` command.
"""

import os
import secrets
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium, new_page
from tests.browser.server import free_port, running, wait_for

HUB = os.environ.get("WHICHWAY_TEST_HUB")
CONFIG = Path(__file__).parents[2] / "deploy" / "jupyterhub_config.py"
PASSWORD = secrets.token_hex()

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not HUB, reason="Set WHICHWAY_TEST_HUB to try a real JupyterHub."),
]


@pytest.fixture
def hub(tmp_path):
    """The shipped configuration, with folders for accounts so that the machine is left alone."""
    url = f"http://127.0.0.1:{free_port()}"
    settings = {
        "JupyterHub.bind_url": url,
        "JupyterHub.hub_bind_url": f"http://127.0.0.1:{free_port()}",
        "ConfigurableHTTPProxy.api_url": f"http://127.0.0.1:{free_port()}",
        "JupyterHub.authenticator_class": "shared-password",
        "SharedPasswordAuthenticator.user_password": PASSWORD,
        "JupyterHub.spawner_class": "simple",
        "SimpleLocalProcessSpawner.home_dir_template": tmp_path / "{username}",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    log = tmp_path / "hub.log"
    with running([HUB, "-f", CONFIG, *flags], log, cwd=tmp_path):
        wait_for(lambda: b"JupyterHub is now running" in log.read_bytes(), "the hub to start")
        yield url


def log_in(page, hub, name):
    page.goto(hub)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"**/user/{name}/lab/tree/00_start.ipynb*")
    page.wait_for_selector(".jp-NotebookPanel .jp-Cell")


def test_each_learner_gets_a_workspace_and_saves_without_dead_widgets(hub, tmp_path):
    first, second = (tmp_path / name / "whichway-course" for name in ["student1", "student2"])
    with chromium() as browser, new_page(browser) as page, new_page(browser) as other_page:
        log_in(page, hub, "student1")
        log_in(other_page, hub, "student2")
        as_given = (second / "00_start.ipynb").read_bytes()
        expect(page.locator(".jp-RenderedSVG img").first).to_be_attached()

        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        page.wait_for_selector(".jupyter-widgets", state="attached")
        page.get_by_role("button", name="Save and create checkpoint").click()
        wait_for(lambda: (first / "00_start.ipynb").read_bytes() != as_given, "the save")
        page.get_by_text("Saving completed").wait_for()

    saved = (first / "00_start.ipynb").read_text(encoding="utf-8")
    assert "image/svg+xml" in saved
    assert "widget-view" not in saved
    assert (second / "00_start.ipynb").read_bytes() == as_given
