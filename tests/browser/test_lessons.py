"""The real lessons, in the workspace that `kit lab` made."""

import pytest
from playwright.sync_api import expect

from kit.catalog.folders import BUNDLED, lesson_files
from kit.grading.exercise import load
from tests.browser.explorer import button, expect_lit, type_number

TROUBLE = (
    "[data-mime-type='application/vnd.jupyter.stderr'], "
    "[data-mime-type='application/vnd.jupyter.error'], .jupyter-widgets-error-widget"
)


def run_lesson(lab, name):
    lab.open(name)
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all()


@pytest.mark.parametrize("lesson", lesson_files(BUNDLED), ids=lambda lesson: lesson.stem)
def test_a_lesson_runs_with_no_error_no_warning_and_no_network(lab, lesson):
    run_lesson(lab, lesson.name)

    # The second final has no explorer until the learner adds one.
    picture = ".ww-report" if lesson.stem == "22_the_second_final" else ".ww-canvas svg"
    expect(lab.page.locator(picture).first).to_be_visible()
    expect(lab.page.locator(".jp-InputPrompt", has_text="[ ]")).to_have_count(0)
    expect(lab.page.locator(TROUBLE)).to_have_count(0)
    expect(lab.page.get_by_text("Error displaying widget")).to_have_count(0)
    assert lab.console_errors == []
    assert lab.hosts == {"127.0.0.1"}


def test_the_refund_path_follows_each_of_the_four_controls(lab):
    run_lesson(lab, "01_nodes_and_traces.ipynb")
    explorer = lab.output("controls=")
    expect_lit(explorer, "route", "finish", "END")

    type_number(explorer, "amount", 101)
    expect_lit(explorer, "route", "review", "END")
    button(explorer, "True").click()
    expect_lit(explorer, "route", "review", "finish", "END")
    explorer.get_by_label("paid").uncheck()
    expect_lit(explorer, "route", "reject", "END")
    type_number(explorer, "max_steps", 1)
    expect(explorer.locator(".ww-result")).to_contain_text("step_limit")
    expect(explorer.locator(".ww-node.ww-lit")).to_have_count(2)  # START and route.


def test_a_wrong_answer_is_explained_and_a_right_one_passes(lab):
    lab.open("04_loops_and_limits.ipynb")
    lab.run("%load_ext kit")
    cell, solution = "%%exercise revision_limit", load("revision_limit").solution

    lab.set_source(cell, f"{cell}\n{solution.replace('>= 3', '> 3')}")
    lab.run(cell)
    verdict = lab.output(cell).locator(".ww-report-failed")
    for words in ["one draft too many", "never says 'pass'", "Expected path", "Your path"]:
        expect(verdict).to_contain_text(words)

    lab.set_source(cell, f"{cell}\n{solution}")
    lab.run(cell)
    expect(lab.output(cell).locator(".ww-report-passed")).to_be_visible()
    assert (lab.server.workspace / ".whichway/passed/revision_limit.json").exists()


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
