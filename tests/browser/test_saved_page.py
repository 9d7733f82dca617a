"""The file that `explore(run).save` writes works with no kernel and no network."""

import pytest
from playwright.sync_api import expect

from kit import explore, read_thread
from tests.browser.explorer import button, node, part
from tests.view.agents import THREAD, agent_with_thread
from tests.view.graphs import HOSTILE, chain

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def open_saved(page, tmp_path):
    errors, schemes = [], set()
    page.on("pageerror", errors.append)
    page.on("request", lambda request: schemes.add(request.url.partition(":")[0]))

    def open_saved(explorer):
        file = tmp_path / "审批 run.html"
        explorer.save(file)
        page.goto(file.as_uri())
        return page

    yield open_saved
    assert errors == []
    assert schemes <= {"file", "blob"}


def test_a_thread_can_be_read_turn_by_turn(open_saved):
    app = agent_with_thread("Where is order 17?", "crash", "Hello")
    page = open_saved(explore(read_thread(app, THREAD)))
    expect(page.locator(".ww-turn", has=page.locator(".ww-flag"))).to_have_text("2crashmodelfailed")
    page.locator(".ww-turn").first.click()
    button(page, "Step back").click()
    expect(page.locator(".ww-step-caption")).to_have_text("Step 2 of 3 tools")
    expect(part(page, "steps").locator(".ww-message")).to_have_text(
        [
            "userWhere is order 17?",
            "assistantcalls look_up {'order': 17}",
            "tool result look_upOrder 17 was shipped on Monday.",
        ]
    )
    expect(part(page, "timeline")).to_contain_text("The times of this run were not stored.")
    node(page, "model").click()
    node(page, "model").click()
    expect(part(page, "why").locator(".ww-tool-call")).to_have_text("calls look_up {'order': 17}")


def test_state_stays_text(open_saved):
    text = "</script><img src=x><!--<script> $data \ud800"
    run = chain(HOSTILE).run({"status": text, "goal": [{"role": "user", "content": text}]})
    page = open_saved(explore(run))
    expect(page.locator(".ww-node:not(.ww-terminal)")).to_have_text(HOSTILE)
    expect(page.locator("[data-key=status] .ww-value")).to_have_text(ascii(text))
    expect(page.locator(".ww-said")).to_contain_text(text[:-1])
    expect(page.locator("img")).to_have_count(0)
