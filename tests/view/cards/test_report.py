from dataclasses import replace

import pytest

from kit.grading.causes import Cause
from kit.grading.exercise import load
from kit.grading.verdict import HEADINGS, Evidence, Verdict
from kit.view.cards.report import hints, report
from tests.view.card_html import page_of, visible

EXERCISE = load("revision_limit")


def page_for(result, cause="Why.", **details):
    coded = Cause("check", {"place": "checks:1", "sentence": cause})
    return page_of(report(EXERCISE, Verdict(EXERCISE.name, result, coded, **details)))


def test_the_verdict_that_lessons_store_gives_nothing_away():
    assert "".join(page_for("not_attempted").itertext()) == (
        "○ Not attempted revision_limitWhy.For a hint, run %hint revision_limit in a new cell."
    )


def test_each_hint_opens_the_next_and_the_solution_comes_last():
    fold, titles = page_for("failed")[0], []
    while (inner := fold.find("details")) is not None:
        assert ">= 3" not in visible(fold)
        fold = inner
        titles.append(fold[0].text)
    assert titles == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Show the solution"]
    assert fold.find("pre").text == EXERCISE.solution


@pytest.mark.parametrize("result", HEADINGS)
def test_only_a_pass_shows_the_explanation(result, tmp_path):
    folder = tmp_path / "exercises" / EXERCISE.name
    folder.mkdir(parents=True)
    (folder / "hints.md").write_text("Count.", encoding="utf-8")
    (folder / "explanation.md").write_text("Read the trace.", encoding="utf-8")
    exercise = replace(EXERCISE, root=tmp_path, folder=folder)
    cause = Cause("check", {"place": "checks:1", "sentence": "Why."})
    card = report(exercise, Verdict(exercise.name, result, cause))
    passed, html = result == "passed", card._repr_html_()
    assert ("Read the trace." in card.text) == ("Read the trace." in html) == passed
    assert ('<details open="open"' in html) == passed  # `kit release` looks for a fold.


def test_asking_for_hints_shows_only_the_first():
    text = visible(page_of(hints(EXERCISE)))
    assert text.endswith(f"{EXERCISE.hints[0]}\nHint 2 of 3")


def test_the_paths_are_bold_from_where_they_part():
    page = page_for("failed", evidence=Evidence("x=1", ["a", "b", "c"], ["a", "d", "c"]))
    rows = {row[0].text: [step.text for step in row.iter("strong")] for row in page.iter("tr")}
    assert rows == {"Input": [], "Expected path": ["b", "c"], "Your path": ["d", "c"]}


def test_a_learners_text_stays_text():
    text = "<script>审批</script> & *x*"
    evidence = Evidence(text, [text], [text], {text: text}, text)
    page = page_for("failed", f"`{text}` {text}", evidence=evidence, printed=f"\x1b{text}")
    assert "".join(page.itertext()).count(text) == 9
    assert page.find(".//script") is None
