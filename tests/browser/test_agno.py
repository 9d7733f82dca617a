"""Lesson 24 on the real framework, in JupyterLab."""

from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import button, type_number

pytestmark = pytest.mark.skipif(not find_spec("agno"), reason="needs the extra agno")


def test_a_draft_that_was_never_approved_is_published_until_a_gate_stops_it(lab):
    lab.open("24_agno.ipynb")
    lab.run_all()
    explorer = lab.output("def newsletter")
    type_number(explorer, "sources_needed", 4)
    expect(explorer).to_contain_text("reached max_iterations=3 before its end_condition was true")
    expect(explorer).to_contain_text("PUBLISHED: All about tides.")

    explorer.get_by_label("with_gate").check()
    expect(explorer).to_contain_text("output: Not approved.")
    button(explorer.locator(".ww-why-not"), "publish").click()
    expect(explorer.locator(".ww-absence")).to_contain_text("a step returned stop=True")

    refunds = lab.output("def refunds")
    button(refunds, "True").click()
    expect(refunds).to_contain_text("output: REFUNDED")
