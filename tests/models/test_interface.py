import re

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.graph.message import add_messages as langgraph_add_messages

from kit import add_messages
from kit.models import Message, Request, Scripted

CALL = {"name": "add", "args": {"a": 1}, "id": "c1"}
CONVERSATION = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "你好"},
    {"role": "assistant", "content": "", "tool_calls": [CALL]},
    {"role": "tool", "content": "2", "tool_call_id": "c1"},
]
AS_OBJECTS = [
    SystemMessage("Be brief."),
    HumanMessage("你好", id="m2"),
    AIMessage("", tool_calls=[CALL]),
    ToolMessage("2", tool_call_id="c1"),
]


@pytest.mark.parametrize(
    "given",
    [
        CONVERSATION,
        [Message(each) for each in CONVERSATION],
        AS_OBJECTS,
        [each.model_dump() for each in AS_OBJECTS],
        [("system", "Be brief."), "你好", *CONVERSATION[2:]],
    ],
)
def test_every_form_of_a_conversation_reads_the_same(given):
    request = Request.of(given, (), None)
    assert request.messages == CONVERSATION
    assert request.turn == 1


def test_a_string_is_one_user_message():
    assert Request.of("Hi", (), None).messages == [{"role": "user", "content": "Hi"}]


@pytest.mark.parametrize("reducer", [add_messages, langgraph_add_messages])
def test_replies_pass_through_either_reducer(reducer):
    replies = [Scripted([reply]).invoke("Hi") for reply in ("Hello.", {"tool_calls": [CALL]})]
    spoken, calling = reducer([], replies)
    assert (spoken.content, spoken.tool_calls) == ("Hello.", [])
    assert calling.tool_calls[0].items() >= CALL.items()


@pytest.mark.parametrize(
    ("messages", "options", "words"),
    [
        ([], {}, "a list of one or more messages, not []"),
        ({"role": "user", "content": "Hi"}, {}, "A model takes a string or a list"),
        ([None], {}, "None is not a message"),
        ([{"role": "user", "text": "Hi"}], {}, "Give it a content"),
        ([{"role": "bot", "content": "Hi"}], {}, "a role: system, user, assistant, tool"),
        ([{"role": "tool", "content": "2"}], {}, "needs a tool_call_id"),
        ([{"role": "assistant", "tool_calls": ["add"]}], {}, "'add' is not a tool call"),
        ("Hi", {"tools": ["add"]}, "tools must be a list of functions"),
        ("Hi", {"tools": len}, "tools must be a list of functions"),
        ("Hi", {"schema": dict}, "The schema must be a pydantic class"),
    ],
)
def test_a_bad_request_is_told_what_to_change(messages, options, words):
    with pytest.raises(TypeError, match=re.escape(words)):
        Scripted(["Hello."]).invoke(messages, **options)
