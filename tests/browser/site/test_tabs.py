"""Two tabs of one browser on the site. No order of edits in them may lose one."""

import pytest
from playwright.sync_api import expect

from kit.catalog.course import read_course
from kit.grading.exercise import load
from tests.browser.lab import NOTEBOOK
from tests.browser.server import PATIENCE
from tests.browser.site.learner import Learner
from tests.browser.site.serving import serve

LESSON = read_course().lesson("4")
COPY = f"{LESSON.path.stem}-other-tab.ipynb"
EXERCISES = LESSON.exercises[:2]
# As when a tab is frozen, or when a message comes too late.
LOSE_MESSAGES = "BroadcastChannel.prototype.postMessage = () => {}"


@pytest.fixture(scope="module")
def tabs(browser, built_site):
    with serve(built_site) as site, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        learners = [Learner(context.new_page(), site) for _ in range(2)]
        for learner in learners:
            learner.page.on("dialog", lambda dialog: dialog.accept())
            learner.open(LESSON.file)
            learner.wait_for_autosave()
        yield learners


def stored(tab, name):
    script = "name => jupyterapp.serviceManager.contents.get(name, {content: true})"
    content = tab.page.evaluate(script, name)["content"]
    return content if isinstance(content, str) else "".join(map(source_of, content["cells"]))


def source_of(cell):
    return "".join(cell["source"])


def wait_for_text(tab, text):
    cells = f"{NOTEBOOK}.model.sharedModel.cells"
    tab.page.wait_for_function(f"text => {cells}.some(cell => cell.source === text)", arg=text)


def test_each_tab_gets_the_answers_and_the_passes_of_the_other(tabs):
    for tab, other, name in zip(tabs, reversed(tabs), EXERCISES, strict=True):
        answer = f"%%exercise {name}\n{load(name).solution}"
        tab.set_source(f"%%exercise {name}", answer)
        tab.run(answer)
        expect(tab.output(answer).locator(".ww-report-passed")).to_be_visible()
        tab.wait_for_autosave()
        wait_for_text(other, answer)
    for tab in tabs:
        passes = tab.run_new_cell("from kit.grading.progress import passed\nsorted(passed())")
        expect(passes).to_contain_text(str(sorted(EXERCISES)))
        tab.save()
        assert all(load(name).solution in stored(tab, LESSON.file) for name in EXERCISES)
        for each in tabs:
            wait_for_text(each, tab.sources()[-1])
            each.page.wait_for_function(
                f"count => {NOTEBOOK}.model.cells.length === count", arg=len(tab.sources())
            )
        expect(tab.page.locator(".jp-Dialog, .jp-toast-message")).to_have_count(0)


def test_running_a_stale_notebook_does_not_erase_an_edit(tabs):
    first, stale = tabs
    first.page.evaluate(LOSE_MESSAGES)
    first.set_source(0, "# Written in the first tab")
    first.save()
    stale.run("%load_ext kit")
    stale.page.keyboard.press("Shift+Enter")
    wait_for_text(stale, "# Written in the first tab")
    stale.wait_for_autosave()
    assert "Written in the first tab" in stored(stale, LESSON.file)
    expect(stale.page.locator(".jp-Dialog, .jp-toast-message")).to_have_count(0)


def test_edits_in_both_tabs_at_once_are_both_kept(tabs):
    first, stale = tabs
    first.page.evaluate(LOSE_MESSAGES)
    first.set_source(0, "# 第一 version")
    first.save()
    stale.set_source(0, "# Second version")
    for tab in tabs:
        expect(tab.page.locator(".jp-toast-message")).to_contain_text(f"version is in {COPY}")
        wait_for_text(tab, "# Second version")
    assert "第一 version" in stored(stale, COPY)
    assert "Second version" in stored(stale, LESSON.file)
    stale.page.get_by_role("button", name="Open it").click()
    stale.page.wait_for_function(f"name => {NOTEBOOK}.context.path === name", arg=COPY)


def test_a_text_file_that_both_tabs_save_at_once_keeps_both_texts(tabs):
    name = "questions/04.toml"
    for tab in tabs:
        tab.page.evaluate(LOSE_MESSAGES)
        tab.command("docmanager:open", {"path": name})
        tab.page.evaluate(f"() => {NOTEBOOK}.context.ready")
    for number, tab in enumerate(tabs):
        tab.page.evaluate(f"{NOTEBOOK}.context.model.fromString('# Tab {number}')")
    for tab in tabs:
        tab.save()
    texts = {stored(tabs[0], each) for each in (name, "questions/04-other-tab.toml")}
    assert texts == {"# Tab 0", "# Tab 1"}
