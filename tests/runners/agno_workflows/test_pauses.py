import pytest

from kit import compare, load_run, observe
from kit.diagnosis.reasons import why_not
from tests.runners.agno_workflows.building import (
    Condition,
    HumanReview,
    Loop,
    Router,
    Steps,
    agent,
    flow,
    ids,
    reader,
    step,
    stored,
)

pytestmark = pytest.mark.parametrize("config", [{}, {"arun": True}], ids=["run", "arun"])


def test_a_confirmation_can_be_answered_both_ways(config, tmp_path):
    paid = []
    pay = step("pay", paid.append, requires_confirmation=True, confirmation_message="Pay?")
    paused = observe(stored(step("a"), pay, step("b")), "go", config)
    assert (paused.outcome, paused.question, paid) == ("paused", "Pay?", [])

    rejected = paused.resume(False)
    assert (rejected.trace, paid) == (["a", "b"], [])
    assert why_not(rejected, "pay").sentence == (
        "pay did not run, because the request for confirmation was rejected."
    )
    confirmed = paused.resume(True)
    assert (confirmed.trace, len(paid)) == (["a", "pay", "b"], 1)
    assert [(each.node, each.question, each.answer) for each in confirmed.pauses] == [
        ("pay", "Pay?", True)
    ]
    assert paused.trace == ["a", "pay"]
    for run in (paused, rejected, confirmed):
        run.save(tmp_path / "run.json")
        assert compare(run, load_run(tmp_path / "run.json")).same


def test_a_text_does_not_confirm(config):
    paused = observe(stored(step("pay", requires_confirmation=True)), "go", config)
    with pytest.raises(ValueError, match=r"'pay' cannot take the answer 'no'\. Answer True or"):
        paused.resume("no")
    assert paused.resume(True).outcome == "finished"


def test_a_pause_without_a_database_says_what_is_missing(config):
    with pytest.raises(ValueError, match="db=InMemoryDb"):
        observe(flow(step("pay", requires_confirmation=True)), "go", config).resume(True)


def test_a_rejection_that_cancels(config):
    pay = step("pay", requires_confirmation=True, on_reject="cancel")
    run = observe(stored(step("a"), pay, step("b")), "go", config).resume(False)
    assert (run.trace, run.steps[-1].edges[0].label) == (["a"], "cancelled")
    assert "cancelled" in why_not(run, "b").sentence
    assert repr(run) == "<Run cancelled: a>"
    at_the_end = observe(stored(step("a"), pay), "go", config).resume(False)
    assert repr(at_the_end) == "<Run cancelled: a>"


def test_a_rejected_condition_takes_its_else_steps(config):
    review = HumanReview(requires_confirmation=True, on_reject="else")
    ask = Condition(name="ask", steps=[step("a")], else_steps=[step("b")], human_review=review)
    paused = observe(stored(ask), "go", config)
    assert (paused.resume(True).trace, paused.resume(False).trace) == (["ask", "a"], ["ask", "b"])


def test_fields_reach_the_step(config):
    schema = [{"name": "city", "field_type": "str"}]
    ask = step(
        "ask",
        lambda step_input: step_input.additional_data["user_input"]["city"],
        requires_user_input=True,
        user_input_schema=schema,
    )
    paused = observe(stored(ask), "go", config)
    assert paused.question["fields"] == {"city": "str"}
    assert paused.resume({"city": "Oslo"}).state["output"] == "Oslo"
    with pytest.raises(ValueError, match="city"):
        paused.resume({})


def test_a_person_picks_the_route(config):
    review = HumanReview(requires_user_input=True)
    route = Router(name="route", choices=[step("a"), step("b")], human_review=review)
    paused = observe(stored(route), "go", config)
    run = paused.resume("b")
    assert (run.trace, ids(run)) == (["route", "b"], [])
    with pytest.raises(ValueError, match="The choices are 'a' and 'b'"):
        paused.resume("c")


def test_an_output_is_accepted_edited_or_made_again(config):
    draft = step("draft", requires_output_review=True, on_reject="retry")
    paused = observe(stored(draft, reader()), "go", config)
    assert paused.resume({"edit": "mine"}).state["output"] == "got mine"
    assert paused.resume(True).state["output"] == "got from draft"
    assert paused.resume(True).steps[0].edges == [*paused.wiring.nodes["draft"].edges]
    again = paused.resume({"reject": "Longer."})
    assert (again.outcome, again.trace) == ("paused", ["draft", "draft"])


def test_a_round_is_reviewed(config):
    review = HumanReview(requires_iteration_review=True, on_reject="retry")
    paused = observe(
        stored(Loop(name="it", steps=[step("a")], human_review=review), step("b")), "go", config
    )
    accepted = paused.resume(True)
    assert (accepted.trace, ids(accepted)) == (["it", "a", "it (check)", "b"], [])
    assert paused.resume(False).trace.count("a") == 2


def test_an_error_is_retried_or_skipped(config):
    errors = [OSError("down")]

    def fetch(step_input):
        if errors:
            raise errors.pop()

    paused = observe(stored(step("fetch", fetch, on_error="pause"), step("b")), "go", config)
    assert "down" in paused.question
    skipped, retried = paused.resume("skip"), paused.resume("retry")
    assert (skipped.trace, ids(skipped)) == (retried.trace, ids(retried)) == (["fetch", "b"], [])
    assert [bool(each.failure) for each in retried.steps[0].tasks[0].attempts] == [True, False]


def paying_agent(paid):
    from agno.db.in_memory import InMemoryDb
    from agno.tools import tool

    @tool(requires_confirmation=True)
    def pay(amount: int):
        paid.append(amount)
        return "paid"

    def reply(text):
        return ("pay", {"amount": 5}) if text == "go" else "Done."

    return agent("clerk", reply, tools=[pay], db=InMemoryDb())


def test_an_agent_waits_before_its_tool(config):
    paid = []
    paused = observe(stored(paying_agent(paid), reader()), "go", config)
    assert paused.question == [{"tool": "pay", "args": {"amount": 5}}]
    assert (paused.resume(False).outcome, paid) == ("finished", [])
    run = paused.resume(True)
    assert (run.trace, run.state["output"], paid) == (["clerk", "reader"], "got Done.", [5])
    assert ([call.kind for call in run.calls], ids(run)) == (["model", "tool", "model"], [])


def test_agno_leaves_out_the_rest_of_a_block_after_a_tool(config):
    sent = []
    block = Steps(name="all", steps=[paying_agent([]), step("receipt", sent.append)])
    run = observe(stored(block, step("b")), "go", config).resume(True)
    assert (run.trace, sent) == (["all", "clerk", "b"], [])
    assert ids(run) == [("block_cut_short", "clerk", "finding")]
