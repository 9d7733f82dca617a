import asyncio
import copy
import threading

import pytest
from pydantic import BaseModel

from kit import interrupt
from kit.api import diagnose
from kit.diagnosis.reasons import describe_rule
from kit.models import ReplyError, Scripted
from kit.patterns import Condition, Loop, Parallel, Router, Step, StepOutput, Workflow
from kit.record.notes import Conditions


def adds(letter):
    return Step(letter, executor=lambda given: (given.previous_step_content or "") + letter)


A, B, C = map(adds, "abc")


def run(*steps, given="topic"):
    return Workflow(steps=steps).run(given)


def result(*steps, given="topic"):
    finished = run(*steps, given=given)
    assert (finished.outcome, finished.error) == ("finished", None)
    return finished.state["content"]


def conditions(finished):
    tasks = [task for step in finished.steps for task in step.tasks]
    notes = [note for task in tasks for note in task.noted(Conditions)]
    return [[(describe_rule(rule), held) for rule, held in note.results] for note in notes]


def echo(step_input):
    return step_input


def never(_):
    return False


async def soon_true(_):
    await asyncio.sleep(0)
    return True


class Score(BaseModel):
    value: int


class Shout:
    async def __call__(self, step_input):
        return StepOutput(content=step_input.input.upper())


def test_a_step_is_given_the_input_the_last_content_and_every_earlier_output():
    assert result(echo).previous_step_content is None
    given = result(A, B, echo)
    assert (given.input, given.previous_step_content) == ("topic", "ab")
    assert given.previous_step_outputs == {
        "a": StepOutput("a", step_name="a"),
        "b": StepOutput("ab", step_name="b"),
    }


def test_a_bare_executor_is_a_step_of_its_name():
    finished = run(Shout(), A)
    assert (finished.trace, finished.state["content"]) == (["Shout", "a"], "TOPICa")
    assert finished.state["outputs"] == {"Shout": "TOPIC", "a": "TOPICa"}


@pytest.mark.parametrize("value", ["", "审批", 0, ["a"], {"topic": "a"}, Score(value=1)])
def test_any_value_is_an_input_bare_or_under_its_key(value):
    assert result(echo, given=value).input == result(echo, given={"input": value}).input == value


def test_a_step_that_raises_fails_the_run_there():
    finished = run(A, Step("broken", executor=lambda given: 1 / 0), B)
    assert (finished.outcome, finished.trace) == ("failed", ["a", "broken"])


def test_changing_what_a_step_is_given_changes_nothing_else():
    spoil = Step("spoil", executor=lambda given: given.previous_step_content.append(2))
    finished = run(Step("make", executor=lambda given: [1]), spoil)
    assert finished.state["outputs"] == {"make": [1], "spoil": None}
    assert diagnose(finished) == []


def test_a_model_step_sends_its_instructions_with_the_previous_content_or_else_the_input():
    model = Scripted(lambda request: "/".join(message.content for message in request.messages))
    ask = Step("ask", executor=model, instructions="Be brief")
    assert (result(ask), result(A, ask)) == ("Be brief/topic", "Be brief/a")
    assert result(Step("ask", executor=model), given=Score(value=1)) == '{"value":1}'


def test_an_output_schema_is_asked_for_and_enforced():
    obeys = Scripted(lambda request: 'Here: {"value": 3}' if request.schema is Score else "three")
    assert result(Step("ask", executor=obeys, output_schema=Score)) == Score(value=3)
    finished = run(Step("ask", executor=Scripted(["three"]), output_schema=Score), A)
    assert finished.trace == ["ask"]
    assert isinstance(finished.error, ReplyError)


def test_parallel_steps_overlap_and_are_joined_in_declared_order():
    meeting = threading.Barrier(2, timeout=10)

    def meets(name):
        return Step(name, executor=lambda given: (meeting.wait(), name)[1])

    given = result(Parallel(meets("z"), meets("y"), name="both"), echo)
    assert given.previous_step_content == "z\n\ny"
    assert list(given.previous_step_outputs) == ["z", "y", "both"]


def test_a_slow_branch_does_not_see_what_a_quick_one_made():
    finished = run(A, Parallel(B, Condition(evaluator=True, steps=[C, echo])))
    given = finished.state["outputs"]["echo"]
    assert (given.previous_step_content, list(given.previous_step_outputs)) == ("ac", ["a", "c"])


@pytest.mark.parametrize(
    ("evaluator", "content"),
    [(True, "ab"), (False, "ac"), (never, "ac"), (soon_true, "ab"), ('input == "topic"', "ab")],
)
def test_each_kind_of_evaluator(evaluator, content):
    assert result(A, Condition(evaluator=evaluator, steps=[B], else_steps=[C])) == content


def test_false_with_no_else_hands_the_content_on():
    finished = run(A, Condition(name="maybe", evaluator=never, steps=[B]), C)
    assert (finished.trace, finished.state["content"]) == (["a", "maybe", "maybe (end)", "c"], "ac")
    assert conditions(finished) == [[("b if never", False), ("maybe (end) by default", True)]]


def test_an_async_evaluator_is_recorded_too():
    assert conditions(run(Condition(evaluator=soon_true, steps=[A], else_steps=[B]))) == [
        [("a if soon_true", True), ("b by default", None)]
    ]


def three_long(outputs):
    return len(outputs[-1].content) == 3


def test_a_loop_that_ends_in_its_last_round_did_not_hit_its_limit():
    loop = Loop(steps=[A], end_condition=three_long, forward_iteration_output=True)
    finished = run(loop, echo)
    given = finished.state["content"]
    assert (given.previous_step_content, given.loops_at_limit) == ("aaa", [])
    assert diagnose(finished) == []
    assert [[held for _, held in each] for each in conditions(finished)] == [
        [False, False, True],
        [False, False, True],
        [True, None, None],
    ]


def test_without_forwarding_a_loop_gets_nowhere_and_says_so():
    finished = run(B, Loop(name="grow", steps=[A], end_condition=three_long), echo)
    given = finished.state["content"]
    assert (given.previous_step_content, given.loops_at_limit) == ("ba", ["grow"])
    assert conditions(finished)[-1] == [
        ("done if three_long", False),
        ("limit reached if round 3 is the last of 3", True),
        ("again by default", None),
    ]
    [finding] = diagnose(finished)
    assert (finding.code, finding.node) == ("loop_hit_limit", "grow (check)")
    assert finding.message == (
        "The loop 'grow' reached max_iterations=3 before its end condition was true, and the "
        "workflow continued. Every round started from the same content. Set "
        "forward_iteration_output=True, or check step_input.loops_at_limit in a later step."
    )


def test_an_inner_loop_starts_afresh_and_one_that_only_counts_has_no_finding():
    inner = Loop(name="inner", steps=[A], max_iterations=2, forward_iteration_output=True)
    finished = run(Loop(name="outer", steps=[inner, B], forward_iteration_output=True))
    assert finished.state["content"] == "aabaabaab"
    assert diagnose(finished) == []


def test_an_end_condition_may_be_async():
    assert run(Loop(steps=[A], end_condition=soon_true)).trace == ["loop", "a", "loop (check)"]


@pytest.mark.parametrize(
    ("answer", "content"), [(A, "a"), ("b", "b"), ([B, A], "ba"), (("a", B), "ab"), (never, False)]
)
def test_a_router_runs_what_was_selected_in_that_order(answer, content):
    asked = []

    async def selector(given):
        asked.append(given)
        return answer

    assert result(Router(selector=selector, choices=[A, B, never])) == content
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("A", "returned 'A', which is not among its choices. Did you mean 'a'?"),
        (None, "returned None, which is not among its choices. Choose from 'a' or 'b'."),
        ([A, C], "returned <Step 'c'>, which is not among its choices. Add it to choices"),
        ([], "returned []. It must return one or more of 'a' and 'b', each at most once."),
        (["a", A], "each at most once"),
    ],
)
def test_any_other_selection_fails_before_a_choice_runs(answer, words):
    finished = run(Router(selector=lambda given: answer, choices=[A, B]))
    assert finished.trace == ["router"]
    assert words in str(finished.error)


@pytest.mark.parametrize(
    "block",
    [
        Condition(evaluator=lambda given: "No", steps=[A]),
        Loop(steps=[A], end_condition=lambda outputs: "No"),
    ],
)
def test_an_answer_that_is_no_bool_fails_the_run(block):
    assert "gave 'No', but it must give True or False" in str(run(block).error)


def test_the_step_limit_is_the_longest_path_however_the_workflow_is_run():
    both = Router(selector=lambda given: [A, B], choices=[A, B])
    workflow = Workflow(steps=[Parallel(Loop(steps=[both], max_iterations=5), C)])
    assert len(workflow.run("x").steps) == workflow.max_steps == 39
    assert workflow.run("x", max_steps=38).outcome == "step_limit"
    *_, last = workflow.stream("x", stream_mode="values")
    states = [workflow.invoke("x"), asyncio.run(copy.copy(workflow).ainvoke("x")), last]
    assert [state["content"] for state in states] == ["ab\n\nc"] * 3


def test_blocks_are_boxes_around_their_nodes():
    workflow = Workflow(steps=[Parallel(A, Loop(name="more", steps=[B]), name="both"), C])
    outer, inner = ("Parallel: both",), ("Parallel: both", "Loop: more")
    assert {name: workflow.wiring.nodes[name].boxes for name in workflow.wiring.names} == {
        **dict.fromkeys(["both", "a", "both (join)"], outer),
        **dict.fromkeys(["more", "b", "more (check)", "more (done)"], inner),
        "c": (),
    }


def test_a_workflow_can_be_paused_and_forked():
    paused = run(Step("ask", executor=lambda given: interrupt("Which?")), A)
    finished = paused.resume("z")
    assert (paused.question, finished.state["content"]) == ("Which?", "za")
    assert finished.fork(1, {"content": "y"}).state["content"] == "ya"


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: run(A, Loop(steps=[adds("a")])), "More than one step or block .* is named 'a'"),
        (lambda: run(Parallel(A), Parallel(B)), "is named 'parallel'"),
        (lambda: run(adds("a:b")), "cannot contain ':'"),
        (lambda: run(A, given=None), "needs an input"),
        (lambda: run(A, given={"input": "x", "contnet": "y"}), "Did you mean 'content'"),
        (lambda: Workflow(steps=[A]).run("x", max_steps=0), "max_steps must be a whole number"),
        (lambda: Workflow(steps=[]), "list of one or more steps"),
        (lambda: Loop(steps=A), "list of one or more steps, not <Step 'a'>"),
        (lambda: Parallel([A, B]), "Each must be a function, or a Step"),
        (lambda: Step("", executor=echo), "name must be some text"),
        (lambda: Step("s", executor=Shout), r"Pass an instance of it: Shout\(\)"),
        (lambda: Step("s", executor="text"), "must be a function, not 'text'"),
        (lambda: Step("s", executor=lambda: 1), r"must take one argument: step_input"),
        (lambda: Step("s", executor=Workflow(steps=[A])), "is a graph"),
        (lambda: Step("s", executor=echo, output_schema=Score), "only a model takes"),
        (lambda: Step("s", executor=Scripted([]), output_schema=dict), "must be a pydantic class"),
        (lambda: Condition(evaluator=1, steps=[A]), "evaluator of 'condition' must be a function"),
        (lambda: Loop(steps=[A], max_iterations=0), "1 or more, not 0"),
        (lambda: Loop(steps=[A], max_iterations=True), "1 or more, not True"),
        (lambda: Loop(steps=[A], end_condition=True), "end_condition of 'loop' must be a function"),
        (lambda: Router(selector=A, choices=[A]), "selector of 'router' must be a function"),
    ],
)
def test_a_mistake_is_refused_before_anything_runs(build, words):
    with pytest.raises((TypeError, ValueError), match=words):
        build()
