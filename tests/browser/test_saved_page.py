"""The file that `explore(run).save` writes works with no kernel and no network."""

from itertools import pairwise
from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from playwright.sync_api import expect

from kit import END, START, StateGraph, explore, read_thread, survey
from kit.text.translation import speaking
from tests.browser.explorer import button, node, part
from tests.runners.support_desk import ask
from tests.view.agents import THREAD, agent_with_thread
from tests.view.explorer.test_survey import desk_with_threads
from tests.view.graphs import HOSTILE, chain, nothing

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


def test_a_page_keeps_the_language_in_which_it_was_written(open_saved):
    runs = read_thread(agent_with_thread("Where is order 17?"), THREAD)
    with speaking("zh"):
        page = open_saved(explore(runs))
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    button(page, "上一步").click()
    expect(page.locator(".ww-step-caption")).to_have_text("第 2 步（共 3 步） tools")
    expect(part(page, "timeline")).to_contain_text("本次运行的耗时没有保存。")


def test_state_stays_text(open_saved):
    text = "</script><img src=x><!--<script> $data \ud800"
    run = chain(HOSTILE).run({"status": text, "goal": [{"role": "user", "content": text}]})
    page = open_saved(explore(run))
    expect(page.locator(".ww-node:not(.ww-terminal)")).to_have_text(HOSTILE)
    expect(page.locator("[data-key=status] .ww-value")).to_have_text(ascii(text))
    expect(page.locator(".ww-said")).to_contain_text(text[:-1])
    expect(page.locator("img")).to_have_count(0)


def test_a_call_with_no_result_and_a_result_with_no_call_are_marked(open_saved):
    def asks(*ids):
        return {
            "role": "assistant",
            "tool_calls": [{"name": id, "args": {}, "id": id} for id in ids],
        }

    def result(id):
        return {"role": "tool", "content": "done", "tool_call_id": id}

    chat = [asks("a", "b"), result("a"), result("x"), *[asks("c"), result("c")] * 6, asks("d")]
    page = open_saved(explore(chain(["a"]).run({"goal": chat})))
    expect(page.locator(":has(> .ww-mark)")).to_have_text(
        ["calls b {} bno result", "tool result xno call before it", "calls d {} dno result"]
    )


class Parcel(TypedDict):
    preliminary_screening_outcome: bool
    note: str


def fan_out(width, depth):
    builder, tail = StateGraph(Parcel), [f"processing_stage_{at}" for at in range(depth)]
    for name, following in pairwise([*tail, END]):
        builder.add_node(name, nothing).add_edge(name, following)
    for name in (f"regional_parcel_reviewer_{at}" for at in range(width)):
        builder.add_node(name, nothing).add_edge(START, name).add_edge(name, tail[0])
    given = {"preliminary_screening_outcome": True, "note": "包裹已出库" * 100_000 + "完"}
    return explore(builder.compile().run(given))


@pytest.mark.parametrize(("width", "depth"), [(3, 8), (19, 2), (19, 20)])
def test_a_wide_picture_opens_whole_and_a_long_key_leaves_room(open_saved, width, depth):
    page = open_saved(fan_out(width, depth))
    canvas, note = page.locator(".ww-canvas"), page.locator("[data-key=note] .ww-value")
    expect(note).to_be_visible()
    assert canvas.evaluate("canvas => canvas.scrollWidth - canvas.clientWidth") <= 1
    assert note.bounding_box()["width"] > 220
    if depth == 20:
        button(page, "Enlarge").click()
        assert canvas.evaluate("canvas => canvas.scrollWidth > 2 * canvas.clientWidth")
        note.get_by_role("button").click()
        assert note.evaluate("note => note.textContent.split('包裹已出库').length") == 100_001


def test_a_survey_opens_its_threads_and_keeps_their_ids_as_text(open_saved):
    app = desk_with_threads(InMemorySaver())
    ask(app, hostile := "</script><img src=x>$data", "Hello")
    page = open_saved(survey(app))
    expect(page.locator(".ww-edge.ww-never")).to_have_count(3)
    expect(page.get_by_role("button", name=hostile).first).to_be_visible()
    page.locator("tr", has_text="LookupError").get_by_role("button", name="ann").click()
    expect(page.locator(".ww-turn[aria-current=true]")).to_contain_text("order 950")
    page.go_back()
    page.locator("tr", has_text="finished").get_by_role("button", name="ann").click()
    expect(page.locator(".ww-turn[aria-current=true]")).to_contain_text("order 1?")
    assert page.locator("img").count() == 0
