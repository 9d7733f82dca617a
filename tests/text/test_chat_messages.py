from dataclasses import replace

import pytest
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    HumanMessage,
    RemoveMessage,
    SystemMessage,
    ToolMessage,
)

from kit import add_messages
from kit.text.messages import ChatMessage, ChatToolCall, as_chat
from kit.text.values import format_end, format_value

CALL = {"name": "add", "args": {"a": 2}, "id": "c1"}
OPENAI_CALL = {"id": "c1", "function": {"name": "add", "arguments": '{"a": 2}'}}
USAGE = {"input_tokens": 5, "output_tokens": 1, "total_tokens": 6}
CALLING = ChatMessage("assistant", "", (ChatToolCall("add", {"a": 2}, "c1"),))


@pytest.mark.parametrize(
    "message",
    [
        CALLING,
        AIMessage("", tool_calls=[CALL]),
        AIMessage([{"type": "tool_use", "name": "add"}], tool_calls=[CALL]),
        {"role": "assistant", "content": "", "tool_calls": [CALL]},
        {"role": "assistant", "content": None, "tool_calls": [OPENAI_CALL]},
        *add_messages([], {"role": "assistant", "content": "", "tool_calls": [CALL]}),
    ],
)
def test_every_form_of_a_tool_call_reads_the_same(message):
    assert replace(as_chat(message), id=None) == CALLING
    assert format_value(message) == "assistant: calls add {'a': 2}"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (HumanMessage("Hi"), ChatMessage("user", "Hi")),
        (SystemMessage("Be brief"), ChatMessage("system", "Be brief")),
        (AIMessageChunk("He"), ChatMessage("assistant", "He")),
        (
            ToolMessage("4", tool_call_id="c1", name="add"),
            ChatMessage("tool", "4", (), "c1", "add"),
        ),
        (
            AIMessage("4", usage_metadata=USAGE),
            ChatMessage("assistant", "4", input_tokens=5, output_tokens=1),
        ),
        (
            HumanMessage([{"type": "text", "text": "See"}, {"type": "image", "url": "a.png"}]),
            ChatMessage("user", "See\n[image]"),
        ),
        ({"role": "human", "content": 3}, ChatMessage("user", "3")),
    ],
)
def test_the_parts_of_a_message(message, expected):
    assert as_chat(message) == replace(expected, id=getattr(message, "id", None))


@pytest.mark.parametrize(
    "value",
    [
        "Hi",
        AIMessage,
        RemoveMessage(id="m1"),
        {"role": "user", "name": "Ann"},
        {"role": "editor", "content": "A draft"},
        {"role": ["user"], "content": ""},
    ],
)
def test_other_values_are_not_messages(value):
    assert as_chat(value) is None


def test_a_dict_with_other_keys_is_written_whole():
    rated = {"role": "user", "content": "Hi", "score": 3}
    assert format_value(rated) == repr(rated)


def test_a_long_conversation_shows_its_last_message():
    messages = [HumanMessage("Hello " * 20), AIMessage("", tool_calls=[CALL])]
    assert format_end(messages, 60) == "[… 1 more, assistant: calls add {'a': 2}]"


def test_a_message_that_holds_itself_is_written():
    message = {"role": "user"}
    message["content"] = message
    assert format_value(message).startswith("user: user: ")
