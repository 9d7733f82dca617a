"""A message with no id is neither doubled nor lost on its way through subgraphs."""

from importlib.metadata import version
from typing import Annotated, TypedDict

import pytest
from langchain_core.messages import RemoveMessage
from packaging.version import Version

import kit
from tests.conformance.test_differences import compiled, langgraph, wired

# Earlier versions gave a message one id for the routers and another for the state.
HAS_ONE_ID = Version(version("langgraph")) >= Version("1.2.25")


@pytest.mark.parametrize("on", [kit, langgraph] if HAS_ONE_ID else [kit])
@pytest.mark.parametrize("first", [0, 1])
def test_workers_that_return_what_they_were_sent_and_the_same_reply(on, first):
    class Chat(TypedDict):
        messages: Annotated[list, on.add_messages]

    inner = compiled("START i", on=on, state=Chat, i=lambda state: {"messages": [("ai", "ok")]})
    builder = wired(on=on, state=Chat, sub=inner)
    builder.add_conditional_edges(
        kit.START, lambda state: [on.Send("sub", {"messages": state["messages"][first:]})] * 2
    )
    result = builder.compile().invoke({"messages": ["one", "two"]})
    assert [message.content for message in result["messages"]] == ["one", "two", "ok", "ok"]


def test_messages_are_recognised_after_an_earlier_one_was_removed():
    old = {"role": "user", "content": "old", "id": "1"}
    kept = kit.add_messages(kit.add_messages([], [old, "one", "two"]), RemoveMessage(id="1"))
    assert kit.add_messages(kept, kept) == kept
