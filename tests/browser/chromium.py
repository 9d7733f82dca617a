"""The Chromium on PATH, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import PATIENCE

NAMES = ["chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
# A browser draws no frame of a tab in the background. Playwright's tabs are always in front.
HOLD_FRAMES = """
    const [requestFrame, waiting] = [window.requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => -waiting.push(callback);
    window.releaseFrames = () => {
        window.requestAnimationFrame = requestFrame;
        for (const callback of waiting) requestAnimationFrame(callback);
    };
"""


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("There is no Chromium on PATH, so nothing is checked in a browser.")
    expect.set_options(timeout=PATIENCE * 1000 / 4)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def new_page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(PATIENCE * 1000)
    page.on("dialog", lambda dialog: dialog.accept())  # "Leave without saving?"
    try:
        yield page
    finally:
        page.close()


@contextmanager
def in_background(page):
    """What the page loads in this block behaves as in a tab that is not in front."""
    page.add_init_script(HOLD_FRAMES)
    yield
    page.evaluate("releaseFrames()")
