import pytest

from kit.api import diagnose
from kit.examples.pipeline import Review, build


def test_it_revises_until_the_draft_is_long_enough_and_publishes_that_draft():
    run = build().run("AI")
    outputs = run.state["outputs"]
    assert run.trace.count("revise") == 2
    assert len(outputs["rewrite"]) > 200
    assert outputs["review"] == Review(approved=True, reason="Sources cited: 2.")
    assert run.state["content"] == f"Published: {outputs['rewrite']}"
    assert not {"hold", "general_draft", "check_figures"} & set(run.trace)
    assert diagnose(run) == []


def test_research_is_joined_in_declared_order_however_long_each_search_takes():
    run = build(slow_research=True).run("AI")
    notes = run.state["outputs"]["research"].split("\n\n")
    assert run.steps[1].nodes == ["forums", "news", "papers"]
    assert [note.split()[-1] for note in notes] == ["[papers].", "[news].", "[forums]."]


@pytest.mark.parametrize(
    ("topic", "whole_words", "draft"),
    [
        ("AI at work", True, "technical_draft"),
        ("Better email", True, "general_draft"),
        ("Better email", False, "technical_draft"),
        ("园艺", True, "general_draft"),
    ],
)
def test_one_style_of_draft_is_written(topic, whole_words, draft):
    trace = build(whole_words=whole_words).run(topic).trace
    assert [node for node in trace if node.endswith("_draft")] == [draft]


def test_a_topic_with_a_figure_is_checked():
    assert "Figures checked." in build().run("5 habits").state["content"]


@pytest.mark.parametrize(
    ("switch", "rounds"), [({"forwarding": False}, 3), ({"max_iterations": 1}, 1)]
)
def test_a_draft_that_never_grows_enough_is_held(switch, rounds):
    run = build(**switch).run("AI")
    assert (run.trace.count("revise"), "publish" in run.trace) == (rounds, False)
    assert run.state["content"] == "Not published. Sources cited: 1."
    assert [finding.code for finding in diagnose(run)] == ["loop_hit_limit"]


def test_the_previous_content_at_publishing_is_the_review():
    content = build(publish_the_draft=False).run("AI").state["content"]
    assert content == "Published: approved=True reason='Sources cited: 2.'"
