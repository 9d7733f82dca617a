"""Lesson 23 on the real framework, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import button, expect_lit

pytest.importorskip("agent_framework", reason="needs the extra agent-framework")


def test_swapped_targets_send_the_accepted_draft_to_an_executor_with_no_edge(lab):
    lab.open("23_agent_framework.ipynb")
    lab.run_all()
    explorer, start = lab.output('"swapped": None'), ["writer", "reviewer", "to_result"]
    expect_lit(explorer, *start, "save_draft", "publisher", "END")

    explorer.get_by_label("swapped").check()
    expect_lit(explorer, *start, "handle_review")
    expect(explorer).to_contain_text(
        "No edge leaves 'handle_review', so the message had no receiver"
    )
    button(explorer.locator(".ww-why-not"), "publisher").click()
    expect(explorer.locator(".ww-absence")).to_contain_text("choose returned ['handle_review']")
