"""`kit lab` itself: the start page, the token, and what a saved notebook shows the next day."""

import re

import psutil
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from tests.browser.chromium import in_background
from tests.browser.server import kit_lab
from tests.course.tiny import fork, write, write_notebook

EXPLORER = "from kit import explore\nfrom kit.examples.refund import graph\nexplore(graph)"
PLAIN_WIDGET = "import ipywidgets\nipywidgets.IntSlider(7)"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_the_printed_address_opens_the_start_page_with_its_pictures(page, tmp_path):
    picture = new_output("display_data", {"image/svg+xml": SVG, "text/plain": "hidden picture"})
    start = fork(tmp_path) / "notebooks/00_start.ipynb"
    write_notebook(start, "# 欢迎", new_code_cell("draw", execution_count=1, outputs=[picture]))
    # Settings made for other work must not take the token away.
    write(tmp_path / "jupyter_config_dir/jupyter_server_config.py", "c.IdentityProvider.token = ''")

    with kit_lab(tmp_path, environment={"PYTHONPATH": str(tmp_path)}) as server:
        page.goto(re.search(r"http://\S+token=\w+", server.log.read_text(encoding="utf-8"))[0])
        expect(page.get_by_role("heading", name="欢迎")).to_be_visible()
        expect(page.locator(".jp-RenderedSVG img")).to_be_visible()


def test_the_notebook_gets_the_focus_back_if_the_theme_loads_after_it(page, server):
    def after_the_notebook(route):
        page.locator(".jp-Cell:focus").wait_for(state="attached")
        route.continue_()

    server.reset_settings()
    first_cell = page.locator(".jp-Cell").first
    page.route("**/theme-light-extension/index.css", after_the_notebook)
    with in_background(page):
        address = f"{server.url}lab/workspaces/late-theme/tree/00_start.ipynb?token={server.token}"
        page.goto(address, wait_until="commit")
        page.locator(".jp-LabShell.lm-mod-hidden .jp-Notebook").wait_for(state="attached")
        expect(first_cell).not_to_be_focused()
    expect(first_cell).to_be_focused()


def test_it_listens_on_loopback_only_and_asks_for_its_token(page, server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
    assert page.request.get(f"{server.url}api/contents").status == 403
    assert page.request.get(f"{server.url}api/contents?token={server.token}").status == 200


def test_the_server_has_no_news_updates_or_extensions_to_fetch(page, server):
    def ask(path):
        return page.request.get(f"{server.url}lab/api/{path}?token={server.token}").json()

    assert ask("news") == {"news": []}
    assert ask("update") == {"notification": None}
    assert "Extension Manager is 'readonly'" in server.log.read_text(encoding="utf-8")


def test_a_reopened_notebook_shows_the_picture_and_the_text(lab):
    lab.open_cells(EXPLORER, PLAIN_WIDGET)
    lab.run_all()
    lab.save()
    expect(lab.output(0).locator(".widget-slider").first).to_be_visible()

    lab.reopen()

    expect(lab.output(0).locator(".jp-RenderedSVG img")).to_be_visible()
    expect(lab.output(1)).to_contain_text("IntSlider(value=7)")
    expect(lab.page.get_by_text("model not found")).to_have_count(0)
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    assert lab.hosts == {"127.0.0.1"}
    assert lab.console_errors == []
