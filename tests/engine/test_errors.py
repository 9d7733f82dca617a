"""Whole messages: each names the cause and the fix."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

import pytest
from pydantic import BaseModel, ValidationError

from kit import (
    END,
    START,
    Command,
    GraphRecursionError,
    InvalidUpdateError,
    Send,
    StateGraph,
    add_messages,
    interrupt,
)
from tests.engine.graphs import State, compiled, fails, logs, routed, wired

RESUME = "To continue after a pause, call run = graph.run(...), then run.resume(answer)."


class OneValue(TypedDict):
    x: Annotated[list, lambda new: new]


class Largest(TypedDict):
    x: Annotated[int, max]


class OnlyX(TypedDict):
    x: int


@dataclass
class Data:
    x: int


class Model(BaseModel):
    x: int
    y: int = 0


def narrow(state: OnlyX):
    return {"x": state["log"]}


def stop(state):
    return END


def assert_raises(action, error, message):
    with pytest.raises(error) as caught:
        action()
    assert caught.value.args == (message,)


BUILDING = [
    (
        lambda: StateGraph({"x": 1}),
        TypeError,
        "StateGraph needs the class of the state: a TypedDict, dataclass or pydantic model with "
        "at least one key. It was given {'x': 1}.",
    ),
    (
        lambda: StateGraph(OneValue),
        ValueError,
        "The reducer of 'x' must take exactly two values. Write lambda old, new: ...",
    ),
    (
        lambda: StateGraph(Largest),
        ValueError,
        "The reducer of 'x' must take exactly two values. Write lambda old, new: ...",
    ),
    (
        lambda: wired("a").add_node("a", fails),
        ValueError,
        "The name 'a' is already used. Choose another name, or start from a new StateGraph.",
    ),
    (lambda: wired("a:b"), ValueError, "A node's name cannot contain ':' or '|'. Rename 'a:b'."),
    (
        lambda: wired(a={"x": 1}),
        TypeError,
        "Node 'a' must be a function, not {'x': 1}. Pass it without calling it.",
    ),
    (lambda: wired(a=lambda: None), TypeError, "Node 'a' must take one argument: state."),
    (
        lambda: wired(a=wired("START i")),
        TypeError,
        "Node 'a' is a graph that is not compiled. Pass its .compile() instead.",
    ),
    (
        lambda: wired().add_node(compiled("START i")),
        TypeError,
        "A graph needs a name when it is added as a node. Write add_node('name', graph).",
    ),
    (
        lambda: wired("a").add_edge("a", ["b", "c"]),
        ValueError,
        "add_edge needs the names of nodes, and its target must be one name. "
        "It was given ['b', 'c'].",
    ),
    (
        lambda: wired("END a"),
        ValueError,
        "No edge can leave END or lead to START. Name a node instead.",
    ),
    (
        lambda: wired("a").add_edge(["a", "b"], END),
        ValueError,
        "The nodes of an edge from a list must be added first, and 'b' was not added. "
        "Check the name, or move its add_node above this line.",
    ),
    (
        lambda: wired("a").add_conditional_edges("a", stop).add_conditional_edges("a", stop),
        ValueError,
        "'a' already has a router called 'stop'. If this cell ran twice, start from a new "
        "StateGraph. Otherwise give each router function a different name.",
    ),
    (
        lambda: wired("a").add_conditional_edges(fails, stop),
        ValueError,
        f"add_conditional_edges needs the name of a node first. It was given {fails!r}.",
    ),
    (
        lambda: routed(stop, "b"),
        TypeError,
        "path_map must be a dict or a list of nodes. Write ['b'].",
    ),
    (
        lambda: routed(stop, {"yes": ["b", "c"]}),
        TypeError,
        "An edge from 'a' must lead to the name of one node, not ['b', 'c']. "
        "To go to several nodes, make the router return a list.",
    ),
    (
        lambda: wired("START a").compile(checkpointer=object()),
        NotImplementedError,
        f"kit does not support 'checkpointer' in compile. {RESUME}",
    ),
    (
        lambda: Command(resume="yes"),
        NotImplementedError,
        f"kit does not support 'resume' in Command. {RESUME}",
    ),
    (
        lambda: wired().add_node(fails, retry_policy=3),
        NotImplementedError,
        "kit does not support 'retry_policy' in add_node. "
        "Leave it out, or run this graph on LangGraph.",
    ),
    (
        lambda: Command(graph=Command.PARENT),
        NotImplementedError,
        "kit does not support Command.PARENT. "
        "Write the choice to the state, and route on it in the parent graph.",
    ),
]

CALLING = [
    (
        lambda: compiled("START a").run("text"),
        ValueError,
        "The input must be a dict of the state's keys, not 'text'.",
    ),
    (
        lambda: compiled("START a").invoke(Command(goto="a")),
        InvalidUpdateError,
        "The input must be a dict of the state's keys, not Command(goto='a', update=None).",
    ),
    (
        lambda: compiled("START a").run({"log": "text"}),
        ValueError,
        "The input does not fit State. The reducer of 'log' failed on the value 'text' from the "
        "input. "
        'can only concatenate list (not "str") to list.',
    ),
    (
        lambda: compiled("START a", state=Data).run({}),
        ValueError,
        "The input does not fit Data. Data.__init__() missing 1 required positional argument: 'x'.",
    ),
    (
        lambda: compiled("START a").invoke({}, {"recursion_limit": 0}),
        ValueError,
        "recursion_limit must be a whole number, 1 or more, not 0.",
    ),
    (
        lambda: compiled("START a").invoke({}, 50),
        TypeError,
        "config must be a dict, such as {'recursion_limit': 50}. It was given 50.",
    ),
    (
        lambda: compiled("START a").invoke({}, recursion_limit=50),
        TypeError,
        "invoke takes its limit in the config: invoke(input, {'recursion_limit': 50}).",
    ),
    (
        lambda: compiled("START a").stream({}, max_steps=5),
        TypeError,
        "stream takes its limit in the config: stream(input, {'recursion_limit': 6}).",
    ),
    (
        lambda: compiled("START a").stream({}, stream_mode="debug"),
        NotImplementedError,
        "kit does not support stream_mode='debug'. Use 'updates' or 'values'.",
    ),
    (
        lambda: compiled("START sub", sub=compiled("START i j i")).invoke(
            {}, {"recursion_limit": 3}
        ),
        GraphRecursionError,
        "Recursion limit of 3 reached: i → j → i. "
        "If this is a loop, add a condition that ends it. "
        "If the path should be this long, pass config={'recursion_limit': n}, where n is the "
        "number of steps plus one.",
    ),
    (
        lambda: interrupt("Go on?"),
        RuntimeError,
        "interrupt() works only in a node of a running graph: use graph.run.",
    ),
    (
        lambda: add_messages([], {"role": "tool", "content": "3"}),
        ValueError,
        "The message {'role': 'tool', 'content': '3'} has no 'tool_call_id'. Add that key.",
    ),
    (
        lambda: add_messages([], ("asistant", "hi")),
        ValueError,
        "A message cannot have the role 'asistant'. Did you mean 'assistant'?",
    ),
    (
        lambda: add_messages([], [None]),
        ValueError,
        "None is not a message. Write {'role': 'user', 'content': ...}.",
    ),
    (
        lambda: add_messages([], "hi")[0].text,
        AttributeError,
        "This message has no 'text'. Its keys are ['role', 'content'].",
    ),
]

RUNNING = [
    (
        compiled("START a", a=lambda state: "b"),
        InvalidUpdateError,
        "'a' returned 'b', but a node returns its changes to the state, such as {'key': value}. "
        "To choose the next node, use a router, with add_conditional_edges.",
    ),
    (
        compiled("START a", a=lambda state: 7),
        InvalidUpdateError,
        "'a' returned 7, but a node must return a dict of changes. "
        "Name the key that gets this value: {'key': 7}.",
    ),
    (
        compiled("START a", a=lambda state: ["b"]),
        InvalidUpdateError,
        "'a' returned ['b'], but a node must return a dict of changes, None or one Command. "
        "To choose the next nodes, return Command(goto=...).",
    ),
    (
        compiled("START a", a=lambda state: Command(update=[("x", 1)])),
        InvalidUpdateError,
        "'a' returned a Command whose update is [('x', 1)]. Make it a dict of changes.",
    ),
    (
        compiled("START a", "START b", a=lambda s: {"x": 1}, b=lambda s: {"x": 1}),
        InvalidUpdateError,
        "'a' and 'b' both wrote 'x' in one step. "
        "Let each one write a different key, or give 'x' a reducer: Annotated[int, operator.add].",
    ),
    (
        routed(lambda state: [Send("b", 1), Send("b", 2)], b=lambda job: {"x": job}),
        InvalidUpdateError,
        "Two workers of 'b' wrote 'x' in one step. To collect them all, "
        "give 'x' a reducer: Annotated[int, operator.add].",
    ),
    (
        routed(lambda state: "Yes ", {"yes": "b", "no": "c"}),
        KeyError,
        "The router after 'a' returned 'Yes ', which is not one of its declared answers. "
        "Did you mean 'yes'?",
    ),
    (
        routed(lambda state: True, ["b", "c"]),
        KeyError,
        "The router after 'a' returned True, which is not one of its declared answers. "
        "Choose from 'b' or 'c'.",
    ),
    (
        routed(lambda state: {"x": 1}, ["b", "c"]),
        TypeError,
        "The router after 'a' returned {'x': 1}, but a router only chooses the next node. "
        "Return one of 'b' or 'c', and write to the state in a node.",
    ),
    (
        routed(lambda state: Send("b", "text"), b=compiled("START i")),
        InvalidUpdateError,
        "The subgraph 'b' was sent 'text'. Send it a dict of its state's keys.",
    ),
    (
        routed(lambda state: None),
        ValueError,
        "The router after 'a' returned None. Return a node's name or END in every case.",
    ),
    (
        routed(lambda state: Send(END, 1)),
        InvalidUpdateError,
        "A Send cannot go to END. Return END itself, or [].",
    ),
    (
        compiled("START a", a=lambda state: Command(goto=None)),
        TypeError,
        "'a' cannot go to None. Set goto to a node's name or END in every case.",
    ),
]


# A message may hold an address, and a test's id must be the same in every process.
@pytest.mark.parametrize(("action", "error", "message"), BUILDING + CALLING, ids=lambda _: "case")
def test_what_is_refused_at_once(action, error, message):
    assert_raises(action, error, message)


@pytest.mark.parametrize(("graph", "error", "message"), RUNNING)
def test_what_run_records_and_invoke_raises(graph, error, message):
    run = graph.run({})
    assert (run.outcome, type(run.error), run.error.args) == ("failed", error, (message,))
    assert_raises(lambda: graph.invoke({}), error, message)


def test_compile_reports_every_fault_at_once():
    def review(state) -> Command[Literal["finnish"]]: ...

    builder = StateGraph(State).add_node(review).add_node("finish", logs("finish"))
    builder.add_edge("reveiw", "END").add_conditional_edges("finish", stop, ["zzz"])
    assert_raises(
        builder.compile,
        ValueError,
        "This graph cannot be compiled:\n"
        "- It has no entry edge. Add one, such as add_edge(START, 'review').\n"
        "- An edge leaves 'reveiw', which is not a node. Did you mean 'review'?\n"
        "- An edge from 'reveiw' leads to 'END', which is not a node. "
        "Did you mean END, without quotes?\n"
        "- An edge from 'finish' leads to 'zzz', which is not a node. "
        "Choose from 'review', 'finish' or END.\n"
        "- An edge from 'review' leads to 'finnish', which is not a node. Did you mean 'finish'?",
    )


@pytest.mark.parametrize(
    ("graph", "notes"),
    [
        (compiled("START a", a=fails), ["Raised in the node 'a'."]),
        (routed(fails), ["Raised in the router 'fails' after 'a'."]),
        (
            wired("a").add_conditional_edges(START, fails).compile(),
            ["Raised in the router 'fails' after START."],
        ),
        (
            compiled("START a", a=lambda state: state.log),
            [
                "Raised in the node 'a'.",
                "The state is a dict here. Write state['log'], not state.log.",
            ],
        ),
        (
            compiled("START sub", sub=compiled("START i", i=fails)),
            ["Raised in the node 'i'.", "Raised in the node 'sub'."],
        ),
        (
            compiled("START a", a=lambda state: {"log": "text"}),
            ["The reducer of 'log' failed on the value 'text' from 'a'."],
        ),
        (
            compiled("START a", a=narrow),
            [
                "Raised in the node 'a'.",
                "It receives only the keys of OnlyX, because of an annotation. "
                "Annotate its parameter with State to read 'log'.",
            ],
        ),
    ],
)
def test_a_learners_own_error_is_kept_and_says_where_it_was_raised(graph, notes):
    assert graph.run({}).error.__notes__ == notes


def test_a_refused_write_is_not_blamed_on_the_router_after_it():
    run = routed(lambda state: "b", state=Model, a=lambda state: {"x": "many"}).run({"x": 0})
    assert run.error.__notes__ == ["Raised in the node 'a'."]


def test_a_model_that_is_read_as_a_dict_says_how_to_read_it():
    run = compiled("START a", state=Model, a=lambda state: state["x"]).run({"x": 0})
    assert run.error.__notes__[-1] == "Model is not a dict. Write state.key, not state['key']."


def test_a_function_in_place_of_its_name_is_told_to_be_quoted():
    with pytest.raises(ValueError, match=r"Write 'fails', in quotes\.$"):
        wired("a").add_edge("a", fails)


def test_a_model_blames_the_node_that_wrote_the_bad_value():
    nodes = {"a": lambda state: {"y": 1}, "b": lambda state: {"x": "many"}}
    run = compiled("START a", "START b", state=Model, **nodes).run({"x": 0})
    assert isinstance(run.error, ValidationError)
    assert run.error.title == "Model after 'b' wrote to it"
    assert run.state == {"x": 0, "y": 0}


def test_a_bad_input_is_refused_before_any_node_or_router_runs():
    calls = []
    builder = wired("START a", state=Model, a=calls.append)
    graph = builder.add_conditional_edges(START, lambda state: calls.append(state)).compile()
    for call in [graph.run, graph.invoke]:
        with pytest.raises(ValueError, match="valid integer"):
            call({"x": "many"})
    assert calls == []


def test_one_exception_object_that_is_raised_again_adds_no_note_to_an_earlier_run():
    shared = ValueError("no luck")

    def node(state):
        raise shared

    runs = [compiled(f"START {name}", **{name: node}).run({}) for name in "abc"]
    assert [run.error.__notes__ for run in runs] == [[f"Raised in the node '{n}'."] for n in "abc"]
    assert {(type(run.error), run.error.args) for run in runs} == {(ValueError, ("no luck",))}
