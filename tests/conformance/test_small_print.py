"""What LangGraph does in its corners, where the kit does the same."""

import operator
from enum import Enum, StrEnum
from typing import Annotated, NotRequired, TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

import kit
from kit import END, START
from tests.engine.graphs import State, compiled, logs, routed, wired

GO = {"x": 0}


class OnlyX(TypedDict):
    x: int


class Scratch(TypedDict):
    secret: str


def test_a_node_sees_only_the_keys_of_its_annotation(on):
    def narrow(state: OnlyX):
        return {"log": [state]}

    assert compiled("START a", on=on, a=narrow).invoke(GO)["log"] == [{"x": 0}]


def test_a_plain_class_declares_a_dict(on):
    class Plain:
        x: int

    def node(state: Plain):
        return {"x": list(state)}

    assert compiled("START a", on=on, a=node).invoke(GO)["x"] == ["x"]
    assert compiled("START a", on=on, state=Plain, a=node).invoke(GO) == {"x": ["x"]}


def test_an_undefined_name_in_an_annotation_stops_only_a_router(on):
    def vague(state):
        return None

    vague.__annotations__ = {"state": "Undefined"}
    assert compiled("START a b", on=on, a=vague).invoke(GO)["log"] == ["b"]
    with pytest.raises(NameError, match="Undefined"):
        routed(vague, on=on)


def test_a_subgraph_must_be_sent_a_dict(on):
    with pytest.raises(on.InvalidUpdateError, match="text"):
        routed(lambda s: on.Send("b", "text"), on=on, b=compiled("START i", on=on)).invoke(GO)


def test_a_node_annotated_with_a_model_gets_that_model(on):
    class Model(BaseModel):
        x: int

    def node(state: Model):
        return {"x": state.x + 1}

    assert compiled("START a", on=on, a=node).invoke(GO)["x"] == 1


def test_a_router_reads_by_its_own_annotation_or_else_by_its_nodes(on):
    seen = []

    def narrow(state: OnlyX):
        return None

    def bare(state):
        seen.append(list(state))
        return END

    def annotated(state: State):
        return bare(state)

    routed(bare, on=on, a=narrow).invoke(GO)
    routed(annotated, on=on, a=narrow).invoke(GO)
    assert seen == [["x"], ["log", "x"]]


def test_a_key_that_only_an_annotation_declares_is_private(on):
    def reader(state: Scratch):
        return {"x": state["secret"]}

    graph = compiled("START a b", on=on, a=lambda state: {"secret": "s"}, b=reader)
    assert graph.invoke(GO) == {"log": [], "x": "s"}
    assert list(graph.stream(GO, stream_mode="values"))[-1]["secret"] == "s"
    with pytest.raises(KeyError, match="secret"):
        compiled("START b", on=on, b=reader).invoke({"secret": "from the input"})


def test_an_annotation_cannot_bring_another_reducer(on):
    class Adding(TypedDict):
        x: Annotated[int, operator.add]

    def node(state: Adding):
        return None

    with pytest.raises(ValueError, match="'x'"):
        compiled("START a", on=on, a=node)


def test_only_a_router_with_no_annotation_sees_the_keys_that_were_dropped(on):
    def bare(state):
        return state.get("next", "b")

    def annotated(state: State):
        return bare(state)

    assert routed(bare, on=on, a=lambda state: {"next": "c"}).invoke(GO)["log"] == ["c"]
    assert routed(annotated, on=on, a=lambda state: {"next": "c"}).invoke(GO)["log"] == ["b"]


def test_invoke_returns_none_when_nothing_was_written(on):
    assert compiled("START a", on=on, a=lambda state: None).invoke({"undeclared": 1}) is None


def test_keys_come_in_the_order_of_the_state(on):
    class Ordered(TypedDict):
        first: int
        second: int

    graph = compiled("START a", on=on, state=Ordered, a=lambda state: {"first": 1})
    assert list(graph.invoke({"second": 2})) == ["first", "second"]


def test_a_node_may_return_a_bare_send(on):
    assert compiled("START a", "b", on=on, a=lambda s: on.Send("b", {})).invoke(GO)["log"] == ["b"]


def test_a_node_may_not_return_a_list_of_sends(on):
    with pytest.raises(on.InvalidUpdateError):
        compiled("START a", "b", on=on, a=lambda state: [on.Send("b", {})]).invoke(GO)


def test_a_goto_is_a_name_a_send_or_a_collection_of_them(on):
    def log_after(goto):
        graph = compiled("START a", "b", "c", on=on, a=lambda state: on.Command(goto=goto))
        return graph.invoke(GO)["log"]

    assert log_after({"b", "c"}) == ["b", "c"]
    assert log_after([on.Send("b", {}), "c", None]) == ["c", "b"]
    assert log_after(StrEnum("Way", {"B": "b"}).B) == ["b"]
    for wrong in [None, True, Enum("Way", {"B": "b"}).B]:
        with pytest.raises(TypeError):
            log_after(wrong)


def test_a_router_cannot_send_to_end(on):
    with pytest.raises(on.InvalidUpdateError, match="END"):
        routed(lambda state: on.Send(END, {}), on=on).invoke(GO)


def test_two_routers_of_one_name_on_a_node_are_refused(on):
    builder = wired("START a", on=on).add_conditional_edges("a", lambda state: END)
    with pytest.raises(ValueError, match="already"):
        builder.add_conditional_edges("a", lambda state: END)


@pytest.mark.parametrize(("sources", "target"), [(["a", "z"], "a"), (["a"], "z"), ([START], "a")])
def test_an_edge_from_a_list_must_follow_add_node(on, sources, target):
    with pytest.raises(ValueError, match="add_node"):
        wired("START a", on=on).add_edge(sources, target)


def test_an_edge_from_an_empty_list_never_fires(on):
    assert wired("START a", "b", on=on).add_edge([], "b").compile().invoke(GO)["log"] == ["a"]


def test_the_older_spellings_of_entry_and_finish(on):
    builder = on.StateGraph(State).add_node("a", logs("a"))
    assert builder.set_entry_point("a").set_finish_point("a").compile().invoke(GO)["log"] == ["a"]


def test_a_pause_in_a_graph_that_a_node_invokes_pauses_the_outer_run(on):
    inner = compiled("START i", on=on, i=lambda state: on.interrupt("Inside?"))
    result = compiled("START a b", on=on, a=lambda state: inner.invoke(state)).invoke(GO)
    assert [question.value for question in result["__interrupt__"]] == ["Inside?"]
    assert result["log"] == []


def clashes_and_pauses(on):
    def writes(state):
        return {"x": 1}

    def asks(state):
        on.interrupt("Go on?")

    return compiled("START a", "START b", "START c", on=on, a=writes, b=writes, c=asks)


def test_a_clash_outweighs_a_pause_in_the_same_step(on):
    with pytest.raises(on.InvalidUpdateError):
        clashes_and_pauses(on).invoke(GO)


@pytest.mark.parametrize("as_node", [lambda graph: graph, lambda graph: lambda s: graph.invoke(s)])
def test_inside_a_node_the_pause_comes_first_and_the_clash_on_resume(on, as_node):
    builder = wired("START outer", on=on, outer=as_node(clashes_and_pauses(on)))
    assert builder.compile().invoke(GO)["__interrupt__"][0].value == "Go on?"
    if on is kit:
        assert isinstance(builder.compile().run(GO).resume("yes").error, on.InvalidUpdateError)
    else:
        graph, thread = builder.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
        graph.invoke(GO, thread)
        with pytest.raises(on.InvalidUpdateError):
            graph.invoke(on.Command(resume="yes"), thread)


def test_except_exception_swallows_an_interrupt(on):
    def careless(state):
        try:
            on.interrupt("Go on?")
        except Exception:
            return {"x": "swallowed"}

    assert compiled("START a", on=on, a=careless).invoke(GO) == {"log": [], "x": "swallowed"}


def test_a_returned_model_writes_all_but_the_nones_that_nobody_set(on):
    class Model(BaseModel):
        x: int
        y: int = 1
        z: int | None = None

    graph = compiled("START a", on=on, state=Model, a=lambda state: state)
    assert graph.invoke(GO) == {"x": 0, "y": 1}


def test_a_reducer_whose_type_has_no_empty_value_starts_at_its_first_write(on):
    class Optional(TypedDict):
        log: NotRequired[Annotated[list | None, operator.add]]
        x: int

    assert compiled("START a b", on=on, state=Optional).invoke(GO)["log"] == ["a", "b"]


def test_the_streams(on):
    graph = compiled("START a b c", on=on, b=lambda state: None)
    assert list(graph.stream(GO)) == [{"a": {"log": ["a"]}}, {"b": None}, {"c": {"log": ["c"]}}]
    states = graph.stream(GO, stream_mode="values")
    assert [state["log"] for state in states] == [[], ["a"], ["a", "c"]]


def test_add_messages_appends_or_replaces_by_id(on):
    first = on.add_messages("hello", [("assistant", "hi"), message("draft", id="1")])
    assert contents(on.add_messages(first, message("final", id="1"))) == ["hello", "hi", "final"]
    assert contents(on.add_messages(first, ("assistant", "hi"))) == ["hello", "hi", "draft", "hi"]
    assert first[1].tool_calls == []


@pytest.mark.parametrize("name", ["content", "name"])
def test_a_message_that_is_edited_and_returned_keeps_the_edit(on, name):
    class Chat(TypedDict):
        messages: Annotated[list, on.add_messages]

    def edit(state):
        setattr(state["messages"][-1], name, "edited")
        return {"messages": [state["messages"][-1]]}

    result = compiled("START edit", on=on, state=Chat, edit=edit).invoke({"messages": "hello"})
    assert [getattr(each, name) for each in result["messages"]] == ["edited"]


def test_a_subgraph_does_not_double_the_messages(on):
    class Chat(TypedDict):
        messages: Annotated[list, on.add_messages]

    inner = compiled("START i", on=on, state=Chat, i=lambda state: {"messages": message("hi")})
    result = compiled("START sub", on=on, state=Chat, sub=inner).invoke({"messages": "hello"})
    assert contents(result["messages"]) == ["hello", "hi"]


@pytest.mark.parametrize(
    "wrong", [{"content": "hi"}, {"role": "assistant"}, {"role": "bot", "content": "hi"}]
)
def test_a_message_needs_a_known_role_and_content(on, wrong):
    with pytest.raises(ValueError):
        on.add_messages([], wrong)


def message(content, **others):
    return {"role": "assistant", "content": content, **others}


def contents(messages):
    return [each.content for each in messages]
