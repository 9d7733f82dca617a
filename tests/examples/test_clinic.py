import inspect

import pytest
from pydantic import ValidationError

from kit.api import diagnose
from kit.examples.clinic import build, complaint, mystery, reveal
from kit.examples.clinic.faulty_graph import Review

REVIEWED = ["writer", "reviewer", "parse"]
REFUSED = [*REVIEWED, "handle_review"]
ACCEPTED = [*REVIEWED, "save_draft", "publisher"]

SYMPTOMS = {
    "missing_setting": (["writer"], "failed", []),
    "json_only_in_prompt": (REVIEWED, "failed", []),
    "swapped_targets": (ACCEPTED, "finished", []),
    "no_outgoing_edge": (REFUSED, "finished", [("dead_end", "handle_review")]),
    "no_back_edge": (REFUSED, "finished", []),
    "conditions_on_edges": (REVIEWED, "finished", [("no_destination", "parse")]),
    "double_log": (REFUSED + ACCEPTED, "finished", []),
}


def symptoms(run):
    return run.trace, run.outcome, [(finding.code, finding.node) for finding in diagnose(run)]


@pytest.mark.parametrize(
    ("first_good_draft", "trace", "status"),
    [
        (1, ACCEPTED, "published"),
        (2, REFUSED + ACCEPTED, "published"),
        (3, REFUSED * 2 + ACCEPTED, "published"),
        (4, REFUSED * 3, "sent_back"),
    ],
)
def test_the_healthy_graph_rewrites_until_accepted(first_good_draft, trace, status):
    run = build().run({"first_good_draft": first_good_draft})
    assert symptoms(run) == (trace, "finished", [])
    assert run.state["status"] == status


@pytest.mark.parametrize("fault", SYMPTOMS)
def test_each_fault_shows_on_the_default_input(fault):
    assert symptoms(build(**{fault: True}).run({})) == SYMPTOMS[fault]


@pytest.mark.parametrize(("first_good_draft", "opening"), [(1, "Sure!"), (2, "```json")])
def test_a_dressed_up_reply_stops_the_bare_parser_and_not_parse_reply(first_good_draft, opening):
    given = {"first_good_draft": first_good_draft}
    broken = build(json_only_in_prompt=True).run(given)
    assert broken.state["reply"].startswith(opening)
    assert "Invalid JSON" in str(broken.error)
    repaired = build(json_only_in_prompt=True, use_parse_reply=True).run(given)
    assert repaired.trace == build().run(given).trace


def test_the_literal_refuses_a_yes_in_other_letters():
    with pytest.raises(ValidationError, match="'Yes' or 'No'"):
        Review(review_result="yes", reason="", draft_content="")


def test_swapped_targets_trade_yes_and_no_on_the_same_edges():
    swapped = build(swapped_targets=True)
    assert swapped.run({}).state["review"].review_result == "No"
    assert swapped.run({"first_good_draft": 1}).trace == REFUSED * 3
    assert set(swapped.wiring.edges) == set(build().wiring.edges)


def test_conditions_on_edges_still_publish_a_good_draft():
    assert build(conditions_on_edges=True).run({"first_good_draft": 1}).trace == ACCEPTED


def test_the_double_log_repeats_a_line_and_no_node():
    [line] = build().run({}).state["log"]
    assert build(double_log=True).run({}).state["log"] == [line, line]


def test_every_fault_is_a_mystery_case_that_shows_the_first_fault_named():
    assert {*SYMPTOMS, "use_parse_reply"} == set(inspect.signature(build).parameters)
    assert {reveal(case)[0] for case in range(1, 9)} == set(SYMPTOMS)
    for case in range(1, 9):
        assert symptoms(mystery(case).run({})) == SYMPTOMS[reveal(case)[0]]
    assert complaint(1) == "A draft with no sources was published."


@pytest.mark.parametrize("case", [0, 9, "1", True])
def test_an_unknown_case_is_refused(case):
    with pytest.raises(ValueError, match="Pick one from 1 to 8"):
        mystery(case)
