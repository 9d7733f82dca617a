"""`kit lab --lang zh`, from the start page to a passed exercise."""

import re

import pytest
from playwright.sync_api import expect

from kit.catalog.course import read_course
from kit.grading.choices import Choice, read_choices
from tests.browser.explorer import expect_lit, part, type_number
from tests.browser.server import kit_lab, wait_for

COURSE = read_course().in_language("zh")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with kit_lab(tmp_path_factory.mktemp("lab"), options=["--lang", "zh"]) as server:
        yield server


def test_jupyterlab_and_the_start_page_are_in_chinese(lab):
    lab.page.goto(re.search(r"http://\S+token=\w+", lab.server.log.read_text(encoding="utf-8"))[0])
    expect(lab.page.get_by_role("heading", name="从这里开始")).to_be_visible()
    expect(lab.page.get_by_role("menuitem", name="内核")).to_be_visible()
    expect(lab.page.locator("html")).to_have_attribute("lang", "zh-CN")


def test_the_explorer_says_why_in_chinese(lab):
    lab.open("01_nodes_and_traces.ipynb")
    lab.run_all()
    explorer = lab.output("controls=")
    type_number(explorer, "amount", 101)
    expect_lit(explorer, "route", "review", "END")
    expect(part(explorer, "why")).to_contain_text("amount 是 101，所以 route 走向了 review")
    assert lab.console_errors == []
    assert lab.hosts == {"127.0.0.1"}


def test_a_choice_is_stored_in_the_words_that_both_editions_know(lab):
    lab.open("04_loops_and_limits.ipynb")
    card = lab.output("04/room_for_45")
    card.locator(".ww-quiz-right > summary").click()
    expect(card).to_contain_text("答对了")
    wait_for(lambda: read_choices(lab.server.workspace)[0], "the choice")
    assert read_choices(lab.server.workspace)[0] == [
        Choice(question="04/room_for_45", option="4 updates")
    ]


def test_a_wrong_limit_gets_a_chinese_verdict_hint_and_finding(lab):
    lab.open("04_loops_and_limits.ipynb")
    lab.run("%load_ext kit")
    cell, exercise = "%%exercise revision_limit", COURSE.exercise("revision_limit")
    lab.run(cell)
    expect(lab.output(cell)).to_contain_text("尚未作答")
    expect(lab.output(cell)).not_to_contain_text("诊断")

    lab.set_source(cell, f"{cell}\n{exercise.solution.replace('>= 3', '< 0')}")
    lab.run(cell)
    lab.output(cell).get_by_text("提示 1/3").click()
    for words in ["未通过", "循环没有上限", "预期路径", "诊断", "达到步数上限"]:
        expect(lab.output(cell).locator(".ww-report-failed")).to_contain_text(words)
    expect(lab.output(cell).get_by_text("循环要不要继续")).to_be_visible()

    lab.set_source(cell, f"{cell}\n{exercise.solution}")
    lab.run(cell)
    expect(lab.output(cell).locator(".ww-report-passed")).to_contain_text("已通过")
    assert (lab.server.workspace / ".whichway/passed/revision_limit.json").exists()
