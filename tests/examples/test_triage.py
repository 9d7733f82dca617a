import json

import pytest

from kit.examples import triage
from kit.examples.tickets import MODELS, TICKETS
from kit.models import ModelError, Recorded, ReplyError, Scripted

TICKET = "页面 {打不开}"
ANSWERS = {
    "technical": "technical_answer",
    "billing": "billing_answer",
    "complaint": "complaint_answer",
    "manual_review": "manual_answer",
}


def said(kind, confidence):
    return json.dumps({"problemType": kind, "confidence": confidence})


def handled_by(handler, script):
    """The final state, once it is seen that this handler ran, and no other."""
    run = triage.build(Scripted(script)).run({"ticket": TICKET})
    assert run.trace == ["classify", "parse", handler, "answer"]
    assert run.state["problem_type"] == handler.upper()
    assert [key for key in ANSWERS.values() if run.state[key]] == [ANSWERS[handler]]
    assert run.state["final_answer"] == run.state[ANSWERS[handler]]
    assert TICKET in run.state["final_answer"]
    return run.state


@pytest.mark.parametrize(
    ("reply", "handler"),
    [
        (said("TECHNICAL", 0.8), "technical"),
        (said("Billing", 1), "billing"),
        (f"Here:\n```\n{said('complaint', 0.85)}\n```", "complaint"),
    ],
)
def test_a_confident_reply_goes_to_one_specialist(reply, handler):
    assert handled_by(handler, [reply])["reason"] == ""


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (said("TECHNICAL", 0.7999), "The confidence in TECHNICAL is 0.7999, below 0.8."),
        (said("MANUAL_REVIEW", 0.99), "The model asked for a person."),
        (said("SALES", 0.99), "problemType is 'SALES'"),
        (said(3, 0.99), "problemType is 3"),
        (said("TECHNICAL", 1.01), "less than or equal to 1"),
        (said("TECHNICAL", -0.1), "greater than or equal to 0"),
        (said("TECHNICAL", True), "confidence is True"),
        (said("TECHNICAL", float("nan")), "not a usable number"),
        ('{"problemType": "TECHNICAL"}', "confidence is missing"),
        ("TECHNICAL", "no JSON object"),
        ("", "empty"),
    ],
)
def test_every_doubt_goes_to_a_person_with_the_reason(reply, reason):
    assert reason in handled_by("manual_review", [reply])["reason"]


def test_a_reply_that_was_cut_off_is_not_trusted_even_if_it_parses():
    def cut_off(request):
        raise ReplyError("Cut off.", text=said("BILLING", 1))

    state = handled_by("manual_review", cut_off)
    assert (state["reply"], state["reason"]) == (said("BILLING", 1), "Cut off.")


def test_getting_no_reply_fails_the_run():
    run = triage.build(Recorded(MODELS[0])).run({"ticket": "Nobody recorded this."})
    assert (run.outcome, run.trace, type(run.error)) == ("failed", ["classify"], ModelError)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "manual"), [(MODELS[0], 5, 10, 9), (MODELS[1], 5, 12, 7)]
)
def test_the_recorded_models_are_often_confident_and_wrong(name, right, wrong, manual):
    graph = triage.build(Recorded(name))
    routes = {ticket: graph.invoke({"ticket": ticket})["problem_type"] for ticket in TICKETS}
    sure = [route == TICKETS[text] for text, route in routes.items() if route != "MANUAL_REVIEW"]
    assert (sure.count(True), sure.count(False), len(routes) - len(sure)) == (right, wrong, manual)
