"""A saved page, and a short path through the site, in Firefox."""

import pytest

from kit import explore, read_thread
from kit.catalog.course import read_course
from tests.browser.firefox import firefox
from tests.browser.site.learner import Learner
from tests.browser.site.serving import serve
from tests.view.agents import THREAD, agent_with_thread

COURSE = read_course()
LESSON = COURSE.lesson("14")
EXPLORER = "explore(assistant"
SQLITE_EXERCISE = "pause_survives_restart"


class FirefoxLearner(Learner):
    def __init__(self, page, site):
        self.page, self.site = page, site


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as page:
        yield page


def test_a_saved_thread_can_be_read_step_by_step(page, tmp_path):
    file = tmp_path / "审批 run.html"
    explore(read_thread(agent_with_thread("Where is order 17?", "Hello"), THREAD)).save(file)
    page.goto(file.as_uri())
    page.wait_for_text(".ww-turn", "Hello")
    page.click(".ww-turn")
    page.click("[aria-label='Step back']")
    assert page.texts(".ww-step-caption") == ["Step 2 of 3 tools"]
    page.click(".ww-node[data-node=model]")
    page.wait_for_text("[data-part=why]", "model")
    assert (page.errors, page.hosts) == ([], set())


def test_a_learner_talks_to_an_agent_passes_on_sqlite_and_comes_back(page, built_site):
    magic = f"%%exercise {SQLITE_EXERCISE}\n"
    answer = magic + COURSE.exercise(SQLITE_EXERCISE).solution
    with serve(built_site) as site:
        learner = FirefoxLearner(page, site)
        learner.open(LESSON.file)
        learner.run_down_to(EXPLORER)
        learner.scroll_to(EXPLORER)
        page.wait_for_text(".ww-node.ww-lit", "model")
        page.click_into("[aria-label=Message]")
        page.type("What does a room cost?\n")
        page.wait_for_text(".ww-node.ww-lit", "tools")
        page.wait_for_text(".ww-message", "90")

        learner.set_source(magic, answer)
        learner.run(magic)
        learner.wait_for_autosave()
        page.reload()
        learner.wait_until_shown(LESSON.file)
        assert answer in learner.sources()
        learner.scroll_to(magic)
        page.wait_for_text(".ww-report-passed", SQLITE_EXERCISE)
    assert (page.errors, page.hosts) == ([], {"127.0.0.1"})
