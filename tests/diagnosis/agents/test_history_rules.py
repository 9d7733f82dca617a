import operator
from typing import Annotated, TypedDict

import pytest
from langchain.messages import AIMessage, HumanMessage, RemoveMessage, SystemMessage
from langgraph.graph import add_messages

from tests.diagnosis.agents.apps import Seen, chain, says, speaks

RULES = ("system", "Be brief.")


def chat(reducer=None):
    return TypedDict("Chat", {"messages": Annotated[list, reducer] if reducer else list})


def turns(*conversations):
    return [{"messages": list(each)} for each in conversations]


def test_a_prompt_that_comes_with_each_turn():
    seen = Seen(chain(model=speaks()), *turns([RULES, ("user", "A")], [RULES, ("user", "B")]))
    assert seen.live == seen.stored == ["prompt_repeated.input at START"]


def test_a_prompt_that_a_node_returns_in_each_turn():
    seen = Seen(chain(greet=lambda _: {"messages": [RULES]}, model=speaks()), says("A"), says("B"))
    assert seen.live == seen.stored == ["prompt_repeated.node at greet"]


def test_a_prompt_that_the_caller_and_the_node_both_add():
    model = speaks(sees=lambda messages: [RULES, *messages])
    seen = Seen(chain(model=model), *turns([RULES, ("user", "A")]))
    assert seen.live == ["prompt_repeated.sent at model"]


def test_system_messages_that_are_rightly_repeated():
    fixed = SystemMessage("Be brief.", id="rules")
    model = speaks(sees=lambda messages: [*messages, RULES])  # A reminder at the end.
    builder = chain(model=model, note=lambda _: {"messages": [("system", "Saved.")]})
    assert Seen(builder, *turns([fixed, ("user", "A")], [fixed, ("user", "B")])).live == []


def test_a_conversation_that_is_sent_again():
    again = [("user", "A"), ("ai", "Done."), ("user", "B")]
    seen = Seen(chain(model=speaks()), *turns(again[:1], again))
    assert seen.live == seen.stored == ["history_resent at START"]


@pytest.mark.parametrize(
    "second",
    [
        [HumanMessage("A", id="a"), AIMessage("Yes.", id="b"), ("user", "B")],
        [("user", "A")],
        [("user", "A"), ("user", "A")],
        [("ai", "Yes."), ("user", "A")],
    ],
)
def test_input_that_only_looks_like_the_conversation(second):
    first = [HumanMessage("A", id="a")]
    assert Seen(chain(model=speaks(AIMessage("Yes.", id="b"))), *turns(first, second)).live == []


def only_new(old, new):
    return add_messages(old, [each for each in new if each.type != "remove"])


@pytest.mark.parametrize(
    ("reducer", "case"),
    [(operator.add, "added"), (only_new, "kept"), (None, "no_reducer"), (add_messages, None)],
)
def test_a_removal(reducer, case):
    builder = chain(chat(reducer), forget=lambda _: {"messages": [RemoveMessage("a")]})
    seen = Seen(builder, *turns([HumanMessage("A", id="a"), HumanMessage("B")]))
    assert seen.live == seen.stored == ([f"removal_ignored.{case} at forget"] if case else [])


def test_a_message_that_is_removed_and_written_again():
    first = HumanMessage("A", id="a")
    builder = chain(move=lambda _: {"messages": [RemoveMessage("a"), first]})
    assert Seen(builder, *turns([first])).live == []


def test_a_conversation_with_no_reducer():
    seen = Seen(chain(chat(), model=speaks()))
    assert seen.live == seen.stored == ["history_overwritten.node at model"]


@pytest.mark.parametrize("kept", [slice(None), slice(-1, None)])
def test_a_conversation_that_a_node_keeps_by_hand(kept):
    builder = chain(chat(), reply=lambda s: {"messages": [*s["messages"][kept], AIMessage("Yes.")]})
    assert Seen(builder, *turns([HumanMessage("A"), HumanMessage("B")])).live == []
    assert Seen(builder, says("A"), says("B")).live == ["history_overwritten.input at START"]


@pytest.mark.parametrize(
    ("count", "window", "grows"), [(20, 99, True), (19, 99, False), (22, 9, False)]
)
def test_a_history_that_only_grows(count, window, grows):
    builder = chain(model=speaks(sees=lambda messages: messages[-window:]))
    seen = Seen(builder, *(says("Go on") for _ in range(count)))
    assert seen.live == ["history_grows.messages at model"] * grows
    assert seen.stored == ["history_grows.tokens at model"] * grows
