"""Small apps for the tests of `rerun`, and what two runs must have in common."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph

from kit import compare, load_run
from kit.examples.chat_model import ScriptedChatModel
from kit.text.messages import as_chat


class Notes(TypedDict, total=False):
    topic: str
    notes: Annotated[list, operator.add]


def chain(*, state=Notes, **nodes):
    """A builder whose nodes run one after another."""
    builder = StateGraph(state)
    for source, name in zip([START, *nodes], nodes, strict=False):
        builder.add_node(name, nodes[name]).add_edge(source, name)
    return builder


def counting_model(asked):
    """It never gives one reply twice, so a real call cannot pass for a recorded one."""

    def script(messages):
        asked.append(messages[-1].content)
        return f"reply {len(asked)} to {messages[-1].content}"

    return ScriptedChatModel(script)


def reloaded(run, folder):
    run.save(folder / "run.json")
    return load_run(folder / "run.json")


def plain(value):
    """A value without the ids of its messages."""
    if chat := as_chat(value):
        return chat.role, chat.text, chat.tool_calls, chat.is_error
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [*map(plain, value)] if isinstance(value, list | tuple) else value


def facts(run):
    calls = sorted(repr((each.node, each.ending, plain(each.input))) for each in run.calls)
    return run.outcome, str(run.error), run.trace, plain(run.state), calls


def assert_same(again, run):
    assert facts(again) == facts(run)
    assert compare(run, again)
