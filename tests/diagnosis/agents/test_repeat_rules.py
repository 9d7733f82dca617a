from itertools import count

import pytest
from langchain.messages import ToolMessage

from tests.diagnosis.agents.apps import Seen, agent, asks, chain, speaks, weather


def giving(results, status="success"):
    results = iter(results)

    def tools(state):
        ids = [call["id"] for call in state["messages"][-1].tool_calls]
        return {
            "messages": [ToolMessage(next(results), tool_call_id=id, status=status) for id in ids]
        }

    return tools


def test_one_call_until_the_limit():
    seen = Seen(agent(speaks(*[asks("weather")] * 9), [weather]), max_steps=8)
    assert seen.live == ["step_limit.same_call at model", "same_call_repeated at model"]
    assert "The model asked for weather(city='Oslo') 4 times." in seen.message
    assert "same_call_repeated at model" in seen.stored


def test_the_limit_names_the_call_also_if_its_results_differ():
    seen = Seen(agent(speaks(*[asks("weather")] * 9), giving(map(str, count()))), max_steps=8)
    assert seen.live == ["step_limit.same_call at model"]


def test_two_calls_in_turn():
    replies = [asks("weather"), asks("weather", city="Lima")] * 4
    assert Seen(agent(speaks(*replies), [weather])).live == ["same_call_repeated at model"]


def test_an_agent_in_a_subgraph_that_gives_up_is_reported_once():
    seen = Seen(chain(desk=agent(speaks(*[asks("weather")] * 4), [weather]).compile()))
    assert seen.live == seen.stored == ["same_call_repeated at desk/model"]
    assert seen.message.startswith(
        "From step 1.1 on, 'model' asked for weather(city='Oslo') 4 times, and got 'Rain in Oslo' "
    )


def test_three_errors_are_enough():
    seen = Seen(agent(speaks(*[asks("weather")] * 3), giving(["No."] * 3, "error")))
    assert seen.live == ["same_call_repeated at model", "error_caught.result at tools"]


@pytest.mark.parametrize(
    ("replies", "results"),
    [
        ([asks("job")] * 6, ["busy"] * 5 + ["ready"]),
        ([asks("job")] * 5 + [asks("cancel")], ["busy"] * 5 + ["cancelled"]),
        ([asks("step")] * 3, ["ok"] * 3),
        ([asks(*["step"] * 6)], ["ok"] * 6),
        ([asks("save", city=city) for city in "ABCDE"], ["ok"] * 5),
    ],
)
def test_repeats_that_get_somewhere(replies, results):
    assert Seen(agent(speaks(*replies), giving(results))).live == []
