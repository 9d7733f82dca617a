"""`kit lab` itself: the token, the address, and what a saved notebook shows the next day."""

import psutil
from playwright.sync_api import expect

LIVE_PICTURE = """
import ipywidgets
from IPython.display import display

slider = ipywidgets.IntSlider(description="amount")
svg = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text y="15">go</text></svg>'
display(slider._repr_mimebundle_() | {"image/svg+xml": svg}, raw=True)
display(slider._repr_mimebundle_() | {"text/plain": "route → review"}, raw=True)
"""


def test_it_listens_on_loopback_only_and_asks_for_its_token(page, server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
    assert page.request.get(f"{server.url}api/contents").status == 403
    assert page.request.get(f"{server.url}api/contents?token={server.token}").status == 200


def test_a_reopened_notebook_shows_the_picture_and_the_text(lab):
    lab.open_cells(LIVE_PICTURE, "1 + 1")
    lab.run_all()
    expect(lab.output(0).locator(".widget-slider")).to_have_count(2)
    lab.set_source("1 + 1", "6 * 7")
    lab.run(1)
    expect(lab.output(1)).to_contain_text("42")
    lab.save()
    expect(lab.output(0).locator(".widget-slider")).to_have_count(2)
    lab.set_theme("Dark")

    lab.reopen()

    expect(lab.output(0).locator(".jp-RenderedSVG img")).to_be_visible()
    expect(lab.output(0)).to_contain_text("route → review")
    expect(lab.output(0)).not_to_contain_text("model not found")
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    assert lab.hosts == {"127.0.0.1"}
    assert lab.console_errors == []
