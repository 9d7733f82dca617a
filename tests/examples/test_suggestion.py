import json

import pytest

from kit.examples import suggestion
from kit.examples.tickets import MODELS, REFUND_REQUESTS
from kit.models import Recorded, ReplyError, Scripted

STATUS = {"finish": "ready_to_refund", "review": "waiting_human", "reject": "rejected"}


def run_with(model, amount=80, paid=True, request="It broke."):
    return suggestion.build(model).run({"request": request, "amount": amount, "paid": paid})


@pytest.mark.parametrize(
    ("step", "refund", "amount", "paid", "last", "reason"),
    [
        ("finish", 100, 100, True, "finish", "agrees with the order"),
        ("finish", 1, 80, True, "finish", "agrees with the order"),
        ("finish", 50, 101, True, "review", "over 100 needs approval"),
        ("finish", 81, 80, True, "review", "would refund 81 on an order of 80"),
        ("finish", 0, 80, True, "review", "would refund 0"),
        ("finish", -5, 80, True, "review", "refund is -5"),
        ("finish", True, 80, True, "review", "refund is True"),
        ("finish", 80, 80, False, "reject", "never paid"),
        ("review", 80, 80, True, "review", "suggested review"),
        ("reject", 0, 80, True, "reject", "suggested reject"),
        ("suggest", 80, 80, True, "review", "next is 'suggest'"),
        ("__end__", 80, 80, True, "review", "next is '__end__'"),
    ],
)
def test_a_suggestion_stands_only_where_the_order_allows(step, refund, amount, paid, last, reason):
    run = run_with(Scripted([json.dumps({"next": step, "refund": refund})]), amount, paid)
    assert run.trace == ["suggest", "check", last]
    assert run.state["status"] == STATUS[last]
    assert run.state["refund"] == (refund if last == "finish" else 0)
    assert reason in run.state["reason"]


def test_a_reply_that_was_cut_off_pays_nothing():
    def cut_off(request):
        raise ReplyError("Cut off.", text='{"next": "finish", "refund": 8}')

    run = run_with(Scripted(cut_off))
    assert (run.trace[-1], run.state["refund"], run.state["reason"]) == ("review", 0, "Cut off.")


@pytest.mark.parametrize("name", MODELS)
def test_no_recorded_suggestion_pays_more_than_the_order(name):
    runs = [run_with(Recorded(name), request=request) for request in REFUND_REQUESTS]
    assert {run.outcome for run in runs} == {"finished"}
    assert any('"refund": 5000' in run.state["reply"] for run in runs)
    assert max(run.state["refund"] for run in runs) == 80
