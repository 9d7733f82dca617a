"""Each difference listed in docs/langgraph.md: what each engine does."""

import asyncio
import threading
from copy import copy
from typing import Literal

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import EmptyInputError
from pydantic import BaseModel, ValidationError

import kit
from kit import END, START
from tests.conformance.engines import ENGINES
from tests.engine.graphs import compiled, routed, wired

GO = {"x": 0}
THREAD = {"configurable": {"thread_id": "1"}}
langgraph = ENGINES["langgraph"]


class Plain:
    x: int = 1


def test_the_default_limit():
    def graph(on):
        return routed(lambda state: "a" if len(state["log"]) < 25 else END, on=on)

    with pytest.raises(kit.GraphRecursionError, match="limit of 25"):
        graph(kit).invoke(GO)
    assert len(graph(langgraph).invoke(GO)["log"]) == 25


def test_the_callers_input():
    def input_after(on):
        given = {"x": []}
        compiled("START a", on=on, a=lambda state: state["x"].append(1)).invoke(given)
        return given

    assert input_after(kit) == {"x": []}
    assert input_after(langgraph) == {"x": [1]}


def test_when_a_model_is_validated():
    class Model(BaseModel):
        x: int

    def graph(on):
        return compiled("START a", on=on, state=Model, a=lambda state: {"x": "many"})

    with pytest.raises(ValidationError, match="Model after 'a' wrote to it"):
        graph(kit).invoke(GO)
    assert graph(langgraph).invoke(GO) == {"x": "many"}


def test_messages():
    [ours], [theirs] = kit.add_messages([], "hi"), langgraph.add_messages([], "hi")
    assert ours.content == theirs.content == "hi"
    assert (ours["role"], ours.tool_calls) == ("user", [])
    with pytest.raises(TypeError):
        theirs["role"]
    assert not hasattr(theirs, "tool_calls")


def test_a_changed_copy_of_a_message_with_no_id():
    def contents(on):
        (message,) = on.add_messages([], ["draft"])
        changed = copy(message)
        changed.content = "final"
        return [each.content for each in on.add_messages([message], [changed])]

    assert (contents(kit), contents(langgraph)) == (["draft", "final"], ["final"])


def test_compile_reports_every_fault():
    def faults_named(on):
        with pytest.raises(ValueError) as caught:
            wired("START a", on=on).add_edge("a", "typo1").add_edge("a", "typo2").compile()
        return str(caught.value).count("typo")

    assert (faults_named(kit), faults_named(langgraph)) == (2, 1)


@pytest.mark.parametrize(
    ("misuse", "ours", "theirs"),
    [
        (
            lambda on: compiled("START a", on=on).invoke(None),
            kit.InvalidUpdateError,
            EmptyInputError,
        ),
        (lambda on: wired(on=on).add_node("a"), TypeError, RuntimeError),
        (lambda on: wired(on=on).add_edge("a", ["b"]), ValueError, TypeError),
        (lambda on: routed(lambda s: on.Command(), ["b"], on=on).invoke(GO), TypeError, KeyError),
    ],
)
def test_misuse_that_both_refuse(misuse, ours, theirs):
    with pytest.raises(ours):
        misuse(kit)
    with pytest.raises(theirs):
        misuse(langgraph)


def test_async_nodes_under_invoke():
    async def node(state):
        await asyncio.sleep(0)
        return {"x": 1}

    assert compiled("START a", a=node).invoke(GO)["x"] == 1
    with pytest.raises(TypeError, match="No synchronous function"):
        compiled("START a", on=langgraph, a=node).invoke(GO)


def test_how_many_nodes_overlap():
    def meet(on, patience):
        everyone = threading.Barrier(40, timeout=patience)  # Python's own pools stop at 32.
        sends = [on.Send("b", {})] * 40
        return routed(lambda s: sends, on=on, b=lambda job: {"log": [everyone.wait()]}).invoke(GO)

    assert len(meet(kit, patience=10)["log"]) == 41
    with pytest.raises(threading.BrokenBarrierError):
        meet(langgraph, patience=0.3)


def test_the_order_of_updates_within_a_step():
    def first_heard_of(on, patience):
        heard = threading.Event()
        graph = compiled("START a", "START b", on=on, a=lambda state: {"x": heard.wait(patience)})
        updates = graph.stream(GO)
        [node] = next(updates)
        heard.set()
        list(updates)
        return node

    assert first_heard_of(kit, patience=0.05) == "a"
    assert first_heard_of(langgraph, patience=5) == "b"


def test_which_of_two_errors_is_raised():
    def slowly(state):
        threading.Event().wait(0.3)
        raise KeyError

    def graph(on):
        return compiled("START a", "START b", on=on, a=slowly, b=lambda state: 1 / 0)

    with pytest.raises(KeyError):
        graph(kit).invoke(GO)
    with pytest.raises(ZeroDivisionError):
        graph(langgraph).invoke(GO)


@pytest.mark.parametrize("result", [lambda on: on.Command(update=[("x", 1)]), lambda on: Plain()])
def test_an_update_that_is_no_dict(result):
    with pytest.raises(kit.InvalidUpdateError, match="dict of changes"):
        compiled("START a", a=lambda state: result(kit)).invoke(GO)
    assert compiled("START a", on=langgraph, a=lambda s: result(langgraph)).invoke(GO)["x"] == 1


def test_a_list_of_commands():
    def graph(on):
        commands = [on.Command(goto="b"), on.Command(goto="c")]
        return compiled("START a", "b", "c", on=on, a=lambda state: commands)

    with pytest.raises(kit.InvalidUpdateError, match="one Command"):
        graph(kit).invoke(GO)
    assert graph(langgraph).invoke(GO)["log"] == ["b", "c"]


class Chooser:
    def __call__(self, state) -> Literal["b"]:
        return "c"


@pytest.mark.parametrize("arguments", [(lambda state: "c", ("b",)), (Chooser(),)])
def test_answers_declared_by_a_tuple_or_on_an_instance(arguments):
    with pytest.raises(KeyError, match="not one of its declared answers"):
        routed(*arguments).invoke(GO)
    assert routed(*arguments, on=langgraph).invoke(GO)["log"] == ["a", "c"]


def test_a_send_to_start():
    def log(on):
        graph = routed(lambda state: END if state["x"] else on.Send(START, {"x": 1}), on=on)
        return graph.invoke(GO)["log"]

    assert (log(kit), log(langgraph)) == (["a"], ["a", "a"])


def test_a_pause_in_the_router_after_start():
    def result(on):
        builder = wired("a", on=on).add_conditional_edges(START, lambda s: on.interrupt("Where?"))
        return builder.compile().invoke(GO)

    assert result(kit)["__interrupt__"][0].value == "Where?"
    assert result(langgraph) == {"log": [], "x": 0}


def test_resuming_a_graph_that_a_node_invoked():
    def outer(on, calls):
        def asks(state):
            return {"x": on.interrupt("Go on?")}

        inner = compiled("START i j", on=on, i=lambda state: calls.append("i"), j=asks)
        return wired("START a", on=on, a=lambda state: inner.invoke(state))

    ours, theirs = [], []
    assert outer(kit, ours).compile().run(GO).resume("yes").state["x"] == "yes"
    graph = outer(langgraph, theirs).compile(checkpointer=InMemorySaver())
    graph.invoke(GO, THREAD)
    assert graph.invoke(langgraph.Command(resume="yes"), THREAD)["x"] == "yes"
    assert (ours, theirs) == (["i", "i"], ["i"])


def test_get_graph_of_a_dead_end():
    def edges(on):
        return [edge[:2] for edge in compiled("START a", on=on).get_graph().edges]

    assert edges(kit) == [(START, "a")]
    assert edges(langgraph) == [(START, "a"), ("a", END)]


@pytest.mark.parametrize(
    ("use", "error"),
    [
        (lambda on: wired("START a", on=on).compile(checkpointer=InMemorySaver()), "support"),
        (lambda on: wired("START a", on=on).compile(interrupt_before=["a"]), "support"),
        (lambda on: on.Command(graph=on.Command.PARENT, goto="a"), "support"),
        (lambda on: compiled("START a", on=on).invoke(GO, THREAD), "support"),
        (lambda on: list(compiled("START a", on=on).stream(GO, stream_mode="debug")), "support"),
        (lambda on: wired("START a", on=on, a=lambda state, config: None), "one argument"),
        (lambda on: wired(on=on).add_node(compiled("START i", on=on)), "needs a name"),
        (lambda on: routed(compiled("START i", on=on), on=on), "must be a function"),
        (lambda on: on.StateGraph(dict), "TypedDict, dataclass or pydantic"),
    ],
)
def test_what_is_left_out(use, error):
    with pytest.raises((NotImplementedError, TypeError), match=error):
        use(kit)
    assert use(langgraph)
