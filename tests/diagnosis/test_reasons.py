import asyncio
import sys
from dataclasses import dataclass
from functools import partial
from typing import Literal

import pytest

from kit import END, Command, Send, interrupt
from kit.diagnosis.coverage import Coverage
from kit.diagnosis.reasons import reasons, why_not
from kit.engine.tracing import watched
from kit.examples import refund
from kit.patterns import Case, Condition, Exclusive, Step, Workflow
from tests.diagnosis.graphs import wire


def refund_run(max_steps=5, **given):
    return watched(refund.graph).run({"amount": 200, "paid": True} | given, max_steps=max_steps)


def returning_line(reason):
    return reason.source[reason.line].strip()


def test_a_long_value_is_cut_at_its_end_and_a_long_list_shows_its_last_item():
    routers = [("a", lambda state: state["order"] and state["log"] and END)]
    given = {"order": {"note": "x" * 99}, "log": list(range(1000, 1100))}
    (reason,) = reasons(watched(wire("START>a", routers=routers)).run(given), 1)
    assert reason.sentence.endswith("xx… and log was [… 99 more, 1099].")


def test_the_refund_is_explained():
    (reason,) = reasons(refund_run(), 1)
    assert reason.sentence == "route went to review because paid was True and amount was 200."
    assert returning_line(reason) == 'return "over 100"'
    assert (reason.by, reason.not_taken) == ("after_route", ["reject", "finish"])


def test_only_what_was_read_is_given_as_a_reason():
    (reason,) = reasons(refund_run(paid=False), 1)
    assert reason.reads == {"paid": False}
    assert returning_line(reason) == 'return "unpaid"'


def test_a_command_is_explained_from_its_one_call():
    calls = []

    def decide(state) -> Command[Literal["b", "c"]]:
        calls.append(1)
        if state.get("count") > 1:
            return Command(goto="b")
        return Command(goto="c")

    tracer = sys.gettrace()
    run = watched(wire("START>a b>END c>END", a=decide)).run({"count": 2})
    (reason,) = reasons(run, 1)
    assert reason.sentence == "a went to b because count was 2."
    assert (reason.by, returning_line(reason)) == ("Command", 'return Command(goto="b")')
    assert calls == [1]
    assert sys.gettrace() is tracer


@dataclass(frozen=True, slots=True)
class Frozen:
    count: int = 0


async def later(state):
    await asyncio.sleep(0)
    if state.count:
        return "b"
    return END


def with_limit(limit, state):
    if state.count > limit:
        return "b"
    return END


class Chooser:
    def __call__(self, state):
        if state.count:
            return "b"
        return END


@pytest.mark.parametrize("router", [later, partial(with_limit, 0), Chooser()])
def test_every_kind_of_function_is_explained(router):
    graph = watched(wire("START>a b>END", routers=[("a", router)], schema=Frozen))
    (reason,) = reasons(graph.run({"count": 1}), 1)
    assert (reason.reads, returning_line(reason)) == ({"count": 1}, 'return "b"')


def test_a_gateway_gives_its_conditions_and_their_code():
    gateway = Exclusive(Case("b", when=lambda state: state["count"] > 1, label="big"), Case(END))
    run = watched(wire("START>a b>END", routers=[("a", gateway)])).run({"count": 2})
    (reason,) = reasons(run, 1)
    assert reason.sentence == "a went to b because count was 2."
    assert reason.conditions == [("b if big", True), ("END by default", None)]
    assert ['when=lambda state: state["count"] > 1' in line for line in reason.source] == [True]


def test_a_block_gives_the_rule_that_held():
    steps = [Step(name="greet", executor=lambda step_input: "Hello")]
    block = Condition(name="hi", evaluator='input == "hi"', steps=steps)
    (reason,) = reasons(watched(Workflow(name="w", steps=[block])).run("hi"), 1)
    assert reason.sentence == 'hi went to greet, following “greet if input == "hi"”.'


def test_a_run_that_was_not_watched_still_says_where_it_went():
    (reason,) = reasons(refund.graph.run({"amount": 200, "paid": True}), 1)
    assert (reason.sentence, reason.line) == ("route went to review.", None)


def test_decisions_inside_a_subgraph_are_watched():
    inner = wire("START>x", routers=[("x", lambda state: state["count"] and END)])
    run = watched(wire("START>a a>END", a=inner)).run({"count": 3})
    assert reasons(run.steps[0].tasks[0].inner, 1)[0].reads == {"count": 3}


def test_why_not_names_the_last_decision_that_could_have_led_there():
    assert why_not(refund_run(), "finish").sentence == (
        "finish did not run. The last decision that could have led to it was in step 2: "
        "review went to END because approval was None."
    )
    assert why_not(refund_run(), "reject").reason.node == "route"
    assert why_not(refund_run(), "review").sentence == "review did run, in step 2."


def test_why_not_knows_a_run_that_stopped_early():
    assert why_not(refund_run(max_steps=1), "finish").sentence == (
        "finish did not run: the run reached its step limit before it could get there."
    )
    assert why_not(refund_run(max_steps=1), "reject").reason.node == "route"
    paused = wire("START>a a>b", a=lambda state: interrupt("?")).run({})
    assert "the run paused before" in why_not(paused, "b").sentence


def test_why_not_knows_a_barrier_and_a_missing_edge():
    router = ("fan", lambda state: "a", ["a", "b"])
    run = wire("START>fan a+b>join lost>END", routers=[router]).run({})
    assert why_not(run, "join").sentence.startswith("join was still waiting for b. The last")
    assert why_not(run, "lost").sentence.endswith("could have led to it: check its edges.")
    with pytest.raises(ValueError, match="Did you mean 'join'"):
        why_not(run, "joni")


def test_coverage_adds_up_over_runs():
    coverage = Coverage(refund.graph.wiring)
    coverage.add(refund_run(approval=True))
    assert str(coverage) == "4 of 8 edges"
    coverage.add(refund_run(paid=False))
    assert [edge.label for edge in coverage.left] == ["up to 100", "not approved"]


def test_a_send_covers_the_edge_declared_for_it():
    graph = wire("START>a w>END", routers=[("a", lambda state: Send("w", {}), ["w"])])
    coverage = Coverage(graph.wiring)
    coverage.add(graph.run({}))
    assert coverage.left == []


def test_a_send_covers_the_edge_that_the_picture_lights():
    router = ("a", lambda state: Send("w", {}), {"first": "w", "second": "w"})
    graph = wire("START>a w>END", routers=[router])
    coverage = Coverage(graph.wiring)
    coverage.add(graph.run({}))
    assert [edge.label for edge in coverage.left] == ["second"]
