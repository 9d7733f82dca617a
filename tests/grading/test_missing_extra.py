from kit.grading import needs
from kit.grading.exercise import load
from kit.grading.grader import grade


def test_an_exercise_names_the_extra_that_it_lacks(monkeypatch):
    monkeypatch.setattr(needs, "find_spec", lambda name: None)
    exercise = load("three_drafts")
    verdict = grade(exercise, exercise.solution)
    assert verdict.verdict == "could_not_grade"
    assert "needs Agent Framework" in verdict.cause
    assert 'pip install ".[agent-framework]"' in verdict.cause
    assert needs.missing_for_import("agent_framework").extra == "agent-framework"
