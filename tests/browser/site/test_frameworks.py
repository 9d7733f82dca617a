"""The lessons on LangGraph in Chromium, from a link to the work that a learner takes along."""

from zipfile import ZipFile

from playwright.sync_api import expect

from kit import survey
from kit.catalog.course import read_course
from tests.browser.explorer import button, expect_lit
from tests.browser.site.learner import Learner
from tests.browser.site.serving import serve

COURSE = read_course()
LESSON_14, FIRST_FINAL, SECOND_FINAL = (COURSE.lesson(number) for number in ("14", "18", "22"))
EXPLORER = "explore(assistant"
SQLITE_EXERCISE = "pause_survives_restart"
WRITE_A_THREAD = """
import sqlite3
from kit import survey
from langgraph.checkpoint.sqlite import SqliteSaver

never_closed = SqliteSaver(sqlite3.connect("mine.sqlite"))
for guest in ("Ana", "我"):
    agent.compile(checkpointer=never_closed).invoke(says("I arrive on Friday."), thread(guest))
print("Turns:", survey("mine.sqlite").edges["__start__", "model"])
"""


def solve(learner, exercise):
    """Type the solution into an exercise's cell, run it, and return the cell's text."""
    magic = f"%%exercise {exercise}\n"
    answer = magic + COURSE.exercise(exercise).solution
    learner.set_source(magic, answer)
    learner.run(magic)
    expect(learner.output(magic).locator(".ww-report-passed")).to_be_visible()
    learner.wait_for_autosave()
    return answer


def test_a_learner_talks_to_an_agent_passes_both_finals_and_keeps_it_all(
    page, built_site, tmp_path
):
    with serve(built_site) as site:
        learner = Learner(page, site)
        learner.open(LESSON_14.file)
        learner.run_down_to(EXPLORER)
        explorer = learner.output(EXPLORER)
        expect_lit(explorer, "model", "END")
        explorer.get_by_label("Message", exact=True).fill("What does a room cost?")
        button(explorer, "Send").click()
        expect(explorer).to_contain_text("90")
        expect(explorer.locator(".ww-tool-call").first).to_be_visible()
        expect(explorer.locator(".ww-tool-call .ww-mark")).to_have_count(0)
        parts = [file for file in site.sent if file.parent.name == "bundles"]
        assert 0 < sum(file.stat().st_size for file in parts) < 10e6

        expect(learner.run_new_cell(WRITE_A_THREAD)).to_contain_text("Turns: 2")
        answers = {LESSON_14: solve(learner, SQLITE_EXERCISE)}
        for final in (FIRST_FINAL, SECOND_FINAL):
            learner.switch_to(final.file)
            learner.close_other_tabs()
            answers[final] = solve(learner, final.exercises[0])

        page.reload()
        learner.wait_until_open(SECOND_FINAL.file)
        with page.expect_download() as download:
            learner.run_new_cell("%download").get_by_role("link").click()
        for lesson, answer in reversed(answers.items()):
            learner.look_at(lesson.file)
            assert answer in learner.sources()
            expect(learner.output(answer).locator(".ww-report-passed")).to_be_visible()
        work = ZipFile(download.value.path())
        assert learner.hosts == {"127.0.0.1"}
        assert [file for file in site.sent if file.parent.name == "bundles"] == parts
        assert site.sent_again() == []

    for exercise in (SQLITE_EXERCISE, FIRST_FINAL.exercises[0], SECOND_FINAL.exercises[0]):
        assert f".whichway/passed/{exercise}.json" in work.namelist()
    work.extractall(tmp_path)
    assert survey(tmp_path / "mine.sqlite").edges["__start__", "model"] == 2
