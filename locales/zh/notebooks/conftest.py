"""Lets `pytest --nbval` check these lessons on any machine."""

import os
from tempfile import TemporaryDirectory

import pytest


def pytest_collectstart(collector):
    # A picture's geometry depends on the machine's fonts. The text beside it is still compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)
        collector.sanitize_patterns[r'data:image/svg\+xml;base64,[^"]*'] = ""  # In a prediction.


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # A notebook's kernel starts with its first cell. Give it empty progress and leave yours alone.
    if item.path.suffix == ".ipynb" and item.parent.kernel is None:
        progress = TemporaryDirectory()
        item.config.add_cleanup(progress.cleanup)
        os.environ["WHICHWAY_PROGRESS"] = progress.name
        # A translated lesson is in locales/LANGUAGE/notebooks.
        edition = item.path.parent.parent
        os.environ["WHICHWAY_LANG"] = edition.name if edition.parent.name == "locales" else "en"
