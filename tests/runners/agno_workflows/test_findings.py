import pytest
from pydantic import BaseModel

from kit import diagnose, observe
from kit.diagnosis.sentences import agno
from tests.diagnosis.in_chinese import assert_same_in_chinese
from tests.runners.agno_workflows.building import (
    Condition,
    Loop,
    Parallel,
    Router,
    Step,
    StepOutput,
    Steps,
    agent,
    broken,
    flow,
    ids,
    reader,
    scripted_agent,
    step,
    stopper,
    stored,
)


class Review(BaseModel):
    approved: bool


async def later(given):
    return True


def plain(step_input):
    return "plain"


def condition(evaluator):
    return Condition(name="it", evaluator=evaluator, steps=[step("a")], else_steps=[step("b")])


def router(selector, *choices):
    return Router(name="it", selector=selector, choices=[step("a"), *choices])


def loop(end, *steps, **options):
    return Loop(name="it", steps=list(steps) or [step("a")], end_condition=end, **options)


def allowed():
    return Step(name="a", executor=lambda step_input: 1 / 0, skip_on_failure=True)


def asks(name="pay"):
    return step(name, requires_confirmation=True)


def both():
    return Parallel(step("a"), step("b"), name="both")


def by_name():
    return step("last", lambda step_input: step_input.get_step_content("both"))


def checks():
    return step("checks", lambda step_input: step_input.get_step_output("broken").success)


def unsuccessful(**options):
    return step("a", lambda step_input: StepOutput(success=False, **options))


CHECK = "it (check)"
# For each id: the workflow, and the node at which it is found.
CASES = {
    "failure_skipped.step": (lambda: flow(broken(), step("b")), "broken"),
    "failure_skipped.agent": (lambda: flow(agent("a", OSError("down"))), "a"),
    "on_error_ignored": (lambda: flow(Steps(steps=[broken(on_error="fail")])), "broken"),
    "failure_allowed.skip_on_failure": (lambda: flow(allowed()), "a"),
    "failure_allowed.reported": (lambda: flow(unsuccessful(), reader()), "a"),
    "failure_allowed.checked": (lambda: flow(broken(), checks()), "broken"),
    "executor_not_callable": (lambda: flow(Step("a", executor=scripted_agent("a", "Hi"))), "a"),
    "error_passed_on": (lambda: flow(agent("a", OSError("down")), reader()), "reader"),
    "placeholder_passed_on.skipped": (lambda: flow(allowed(), reader()), "reader"),
    "placeholder_passed_on.block": (
        lambda: flow(Condition(evaluator=False, steps=[step("a")]), agent("b", "Hi")),
        "b",
    ),
    "own_output_as_input": (
        lambda: flow(loop(None, agent("a", "Hi"), forward_iteration_output=True)),
        "a",
    ),
    "old_output_as_input": (
        lambda: flow(loop(None, step("a"), reader(), forward_iteration_output=True)),
        "reader",
    ),
    "only_last_branch": (lambda: flow(both(), reader()), "reader"),
    "branches_read_later": (lambda: flow(both(), reader(), by_name()), "reader"),
    "reply_breaks_schema": (lambda: flow(agent("a", "Fine.", output_schema=Review)), "a"),
    "confirmation_ignored.block": (lambda: stored(Parallel(asks(), step("a"))), "pay"),
    "confirmation_ignored.workflow": (lambda: stored(Step("a", workflow=stored(asks()))), "a"),
    "pause_without_db": (lambda: flow(asks()), "pay"),
    "decision_raised.evaluator": (lambda: flow(condition(lambda given: 1 / 0)), "it"),
    "decision_raised.selector": (
        lambda: flow(Steps(steps=[router(lambda given: 1 / 0)])),
        "it",
    ),
    "decision_raised.end_condition": (lambda: flow(loop(lambda given: 1 / 0)), CHECK),
    "decision_not_awaited.evaluator": (lambda: flow(condition(later)), "it"),
    "decision_not_awaited.selector": (lambda: flow(router(later)), "it"),
    "decision_not_awaited.end_condition": (lambda: flow(loop(later)), CHECK),
    "not_a_bool.evaluator": (lambda: flow(condition(lambda given: "yes")), "it"),
    "not_a_bool.text": (lambda: flow(loop(lambda outputs: "no")), CHECK),
    "not_a_bool.none": (lambda: flow(loop(lambda outputs: None)), CHECK),
    "cel_mistake.syntax": (lambda: flow(condition("input == 'a' and true")), "it"),
    "cel_mistake.error": (lambda: flow(condition("session_state.tries > 1")), "it"),
    "cel_mistake.in_text": (lambda: flow(condition('"go" in input')), "it"),
    "router_picked_nothing.name": (lambda: flow(router(lambda given: ["a", "z"])), "it"),
    "router_picked_nothing.function": (lambda: flow(router(lambda given: plain, plain)), "it"),
    "router_picked_nothing.value": (lambda: flow(router(lambda given: None)), "it"),
    "no_choice_picked": (lambda: flow(router(lambda given: [])), "it"),
    "not_among_choices": (lambda: flow(router(lambda given: step("stranger"))), "it"),
    "loop_hit_limit.agno": (lambda: flow(loop("false", forward_iteration_output=True)), CHECK),
    "loop_hit_limit.agno_not_forwarded": (lambda: flow(loop("false"), step("b")), CHECK),
    "loop_limit_checked": (lambda: flow(loop("false"), stopper(), step("b")), CHECK),
}


@pytest.mark.filterwarnings("ignore:coroutine 'later' was never awaited")
@pytest.mark.parametrize("id", CASES)
def test_a_fault_has_its_finding(id):
    build, node = CASES[id]
    run = observe(build(), "go")
    level = "notice" if id.partition(".")[0] in agno.NOTICES else "finding"
    assert (id, node, level) in ids(run)
    assert_same_in_chinese(run)
    assert all("{" not in each.message.replace("{'arun'", "") for each in diagnose(run))
    if level == "notice":
        assert diagnose(run) == []


def test_every_sentence_has_a_case():
    assert set(agno.SENTENCES) - set(CASES) == {"block_cut_short"}  # It needs a resumed run.


CORRECT = {
    "an agent after a Parallel": lambda: flow(both(), agent("c", "Hi")),
    "a function that reads a Parallel by name": lambda: flow(both(), by_name()),
    "a loop that only counts": lambda: flow(loop(None)),
    "a loop that ends in its last round": lambda: flow(loop("current_iteration == 3")),
    "`in` on a map, or in quotes": lambda: flow(
        condition('"a" in session_state || input.contains("in input")')
    ),
    "a step that gives up and stops": lambda: flow(unsuccessful(stop=True), reader()),
    "a failure that ends the run": lambda: flow(broken(on_error="fail"), reader()),
    "a reply that fits": lambda: flow(agent("a", Review(approved=True), output_schema=Review)),
    "a confirmation at the top": lambda: stored(asks()),
    "a new step with a choice's name": lambda: flow(router(lambda given: step("a"))),
}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_workflow_has_no_finding_and_no_notice(name):
    assert ids(observe(CORRECT[name](), "go")) == []


def test_some_faults_are_found_without_a_run():
    workflow = stored(Steps(name="all", steps=[asks()]), condition('"bug" in input'))
    assert [str(each) for each in diagnose(workflow)] == [
        "confirmation_ignored at pay: 'pay' should wait for a person, but it is inside "
        "“Steps: all”. Agno pauses only at the top of a workflow, so it runs and nobody is asked. "
        "Move it out of the block. Or give the HumanReview to the outermost block, if that is not "
        "a Parallel.",
        "cel_mistake at it: The CEL expression of 'it' uses `in` on the text input. In CEL, `in` "
        "looks into a list or a map, and does not find a word in a text. "
        'Write input.contains("...").',
    ]


def test_agno_really_gives_a_step_of_a_forwarding_loop_its_own_old_output():
    twice = loop(None, step("a"), reader(), forward_iteration_output=True, max_iterations=2)
    assert flow(twice).run("go").content == "got got from a"


def test_an_async_evaluator_is_right_under_arun():
    run = observe(flow(condition(later)), "go", {"arun": True})
    assert (run.trace, ids(run)) == (["it", "a"], [])
