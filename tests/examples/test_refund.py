import pytest

from kit.examples.refund import graph

APPROVED = {"amount": 200, "paid": True, "approval": True}
ANY_APPROVAL = [None, False, True]
TABLE = [
    (False, [1, 100, 101], ANY_APPROVAL, ["route", "reject"], "rejected"),
    (True, [1, 100], ANY_APPROVAL, ["route", "finish"], "ready_to_refund"),
    (True, [101, 10**9], [None], ["route", "review"], "waiting_human"),
    (True, [101, 10**9], [False], ["route", "review"], "rejected"),
    (True, [101, 10**9], [True], ["route", "review", "finish"], "ready_to_refund"),
]


@pytest.mark.parametrize(("paid", "amounts", "approvals", "trace", "status"), TABLE)
def test_the_table(paid, amounts, approvals, trace, status):
    for amount in amounts:
        for approval in approvals:
            given = {"amount": amount, "paid": paid, "approval": approval}
            run = graph.run(given, max_steps=5)
            assert (run.trace, run.outcome) == (trace, "finished")
            assert run.state == {**given, "status": status}


def test_the_step_limit():
    cut_short = graph.run(APPROVED, max_steps=1)
    assert (cut_short.trace, cut_short.outcome) == (["route"], "step_limit")
    assert cut_short.state["status"] == "running"
    assert graph.run(APPROVED, max_steps=2).outcome == "step_limit"
    assert graph.run(APPROVED, max_steps=3).outcome == "finished"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"amount": 0}, "amount is 0: Input should be greater than 0."),
        ({"amount": -5}, "amount is -5: Input should be greater than 0."),
        ({"amount": True}, "amount is True: Input should be a valid integer."),
        ({"amount": "80"}, "amount is '80': Input should be a valid integer."),
        ({"amount": 80.0}, "amount is 80.0: Input should be a valid integer."),
        ({"amount": None}, "amount is None: Input should be a valid integer."),
        ({"paid": 1}, "paid is 1: Input should be a valid boolean."),
        ({"paid": None}, "paid is None: Input should be a valid boolean."),
        ({"approval": "yes"}, "approval is 'yes': Input should be a valid boolean."),
        ({"approval": 0}, "approval is 0: Input should be a valid boolean."),
        ({"aproval": True}, "The state has no key 'aproval'. Did you mean 'approval'?"),
    ],
)
def test_a_bad_input_is_refused(change, fault):
    with pytest.raises(ValueError) as caught:
        graph.run(APPROVED | change)
    assert str(caught.value) == f"The input does not fit Refund. {fault}"


def test_every_missing_key_is_named():
    with pytest.raises(ValueError, match=r"amount is missing\. paid is missing\.$"):
        graph.run({})


@pytest.mark.parametrize("max_steps", [0, -1, True, 2.0, "5", None])
def test_a_bad_limit_is_refused(max_steps):
    with pytest.raises(ValueError) as caught:
        graph.run(APPROVED, max_steps=max_steps)
    assert str(caught.value) == f"max_steps must be a whole number, 1 or more, not {max_steps!r}."


def test_no_two_runs_share_a_trace():
    graph.run(APPROVED).trace.append("extra")
    assert graph.run(APPROVED).trace == ["route", "review", "finish"]
