from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain.messages import AIMessage, HumanMessage, RemoveMessage, ToolMessage
from langgraph.types import interrupt

from kit import diagnose, load_run, observe
from tests.diagnosis.agents.apps import (
    Seen,
    agent,
    asks,
    chain,
    exchange,
    ids_in,
    radar,
    says,
    script,
    speaks,
    weather,
)
from tests.runners.providers import Reply, stand_in


def test_a_plain_agent_has_no_finding_and_no_notice():
    replies = [asks("weather", "weather"), asks("weather", city="Lima"), "Rain."] * 3
    builder = create_agent(script(*replies), [weather], system_prompt="Be brief.").builder
    seen = Seen(builder, says("Oslo?"), says("Oslo?"), says("Oslo?"))
    assert seen.live == seen.stored == []


def test_a_call_whose_tool_crashed_in_an_earlier_turn(tmp_path):
    seen = Seen(agent(speaks(asks("radar")), [radar]), says("Oslo?"), says("Hello?"))
    assert seen.message == (
        "In step 1, 'model' sent the model the call radar(city='Oslo') with no result. An earlier "
        "turn made the call, and ended before it was answered. Let every call get a tool "
        "message, also one that raises an error or ends the turn. To repair this thread, add a "
        "tool message with the id 'call_1_0' right after the call."
    )
    assert seen.stored == []  # The thread does not show what the model was sent.
    seen.run.save(tmp_path / "run.json")
    assert diagnose(load_run(tmp_path / "run.json")) == diagnose(seen.run)


@pytest.mark.slow
@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_thread_shows_the_call_that_a_provider_refused(provider):
    with stand_in(provider, lambda _: Reply("", calls=[("radar", {"city": "Oslo"})])) as server:
        seen = Seen(create_agent(server.model(), [radar]).builder, says("Oslo?"), says("Hello?"))
    assert seen.run.outcome == "failed"
    assert seen.live == seen.stored == ["unanswered_tool_call.earlier_turn at model"]


def test_a_call_that_the_node_hides_from_the_model_is_no_fault():
    model = speaks(asks("radar"), sees=lambda all: [each for each in all if each.type == "human"])
    assert Seen(agent(model, [radar]), says("Oslo?"), says("Hello?")).live == []


def test_a_call_that_waited_for_approval_when_new_input_came():
    seen = Seen(agent(speaks(asks("weather")), lambda _: interrupt("Sure?")), says("A"), says("B"))
    assert seen.live == [
        "unanswered_tool_call.earlier_pause at model",
        "pause_abandoned.new_input at tools",
    ]


def answers(*ids, then=()):
    return lambda state: {
        "messages": [*(ToolMessage("Rain", tool_call_id=id) for id in ids), *then]
    }


@pytest.mark.parametrize(
    ("tools", "case"),
    [
        (answers("call_1_0"), "never_run"),
        (answers("call_1_0", "weather"), "wrong_id"),
        (answers("call_1_1", "call_1_0", then=[HumanMessage("Go on.")]), None),
        (
            answers(then=[HumanMessage("Yes."), *answers("call_1_0", "call_1_1")({})["messages"]]),
            "late",
        ),
    ],
)
def test_a_node_that_answers_the_calls_itself(tools, case):
    seen = Seen(agent(speaks(asks("weather", "radar")), tools))
    assert seen.live == ([f"unanswered_tool_call.{case} at model"] if case else [])


@pytest.mark.parametrize(
    ("place", "code", "lost"),
    [(1, "orphan_tool_result", "call"), (2, "unanswered_tool_call", "result")],
)
def test_half_of_a_pair_is_lost(place, code, lost):
    def without(messages):
        return messages[:place] + messages[place + 1 :]

    def trim(state):
        return {"messages": [RemoveMessage(state["messages"][place].id)]}

    inner = chain(model=speaks()).compile()
    seen = Seen(chain(wait=lambda _: None, trim=trim, desk=inner), {"messages": exchange()})
    assert seen.live == [f"{code}.removed at desk/model"]
    assert seen.message.startswith("In step 3.1, 'model' sent the model")
    assert f"'trim' removed the {lost} in step 2." in seen.message

    seen = Seen(chain(model=speaks(sees=without)), {"messages": exchange()})
    assert seen.live == [f"{code}.left_out at model"]


@pytest.mark.parametrize(
    ("part", "id"),
    [(slice(2), "unanswered_tool_call.in_input"), (slice(2, 4), "orphan_tool_result.no_call")],
)
def test_half_of_a_pair_is_in_the_input(part, id):
    assert Seen(chain(model=speaks()), {"messages": exchange()[part]}).live == [f"{id} at model"]


def test_a_call_that_the_node_made_up():
    model = speaks(sees=lambda messages: exchange()[:2] + messages)
    assert Seen(chain(model=model)).live == ["unanswered_tool_call.built at model"]


def test_a_result_alone_is_right_if_the_provider_keeps_the_history():
    reply = AIMessage("Rain.", response_metadata={"id": "resp_1"})
    model = speaks(reply, sees=lambda messages: messages[-1:])
    assert Seen(chain(model=model), {"messages": exchange()[:3]}).live == []


def test_a_graph_that_a_node_calls_is_checked_too():
    class Job(TypedDict):
        text: str

    helper = chain(model=speaks()).compile()
    app = chain(Job, ask=lambda _: helper.invoke({"messages": exchange()[2:]}) and None).compile()
    assert ids_in(observe(app, {"text": ""})) == ["orphan_tool_result.no_call at ask/model"]


def broken(*valid):
    call = {"name": "radar", "args": '{"city": "Os', "id": "call_b", "error": None}
    return AIMessage("", invalid_tool_calls=[call], tool_calls=asks(*valid).tool_calls)


@pytest.mark.parametrize("valid", [(), ("weather",)])
def test_a_broken_call_that_nothing_answers(valid):
    seen = Seen(agent(speaks(broken(*valid)), [weather]))
    assert seen.live == seen.stored == ["invalid_tool_call at model"]
    assert """held the call radar('{"city": "Os')""" in seen.message


@pytest.mark.parametrize(
    "repair", [ToolMessage("Bad JSON", tool_call_id="call_b"), HumanMessage("Try again.")]
)
def test_a_broken_call_that_the_app_handles(repair):
    builder = chain(model=speaks(broken()), repair=lambda _: {"messages": [repair]}, again=speaks())
    assert Seen(builder).live == []


def test_a_broken_call_of_an_earlier_turn_is_not_reported_again():
    assert Seen(agent(speaks(broken()), [weather]), says("A"), says("B")).live == []


def test_a_node_that_always_cuts_a_pair_is_reported_once():
    model = speaks(asks("weather", id="a"), asks("weather", id="b"), sees=lambda all: all[-1:])
    assert Seen(agent(model, [weather])).live == ["orphan_tool_result.left_out at model"]


@pytest.mark.parametrize(
    "pair",
    [
        [asks("weather", id="a"), HumanMessage([{"type": "tool_result", "tool_use_id": "a"}])],
        [AIMessage([{"type": "computer_call", "call_id": "a"}]), ToolMessage("", tool_call_id="a")],
    ],
)
def test_a_call_or_a_result_in_a_providers_own_block(pair):
    assert Seen(chain(model=speaks()), {"messages": [HumanMessage("Oslo?"), *pair]}).live == []


def test_a_result_that_replaces_its_call_because_the_key_has_no_reducer():
    class Chat(TypedDict):
        messages: list

    seen = Seen(agent(speaks(asks("weather")), [weather], Chat))
    assert seen.live[0] == "orphan_tool_result.replaced at model"
    assert seen.message.endswith("replaced the call. Give the key the reducer add_messages.")
