"""LangChain's prebuilt agents are correct graphs, so they have no findings, live or saved."""

import warnings

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    SummarizationMiddleware,
    ToolRetryMiddleware,
    wrap_model_call,
    wrap_tool_call,
)
from langchain.agents.structured_output import ToolStrategy
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableLambda
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
from langgraph_supervisor import create_supervisor
from langgraph_swarm import create_handoff_tool, create_swarm
from pydantic import BaseModel

from kit import draw, observe, read_thread
from kit.examples.chat_model import ScriptedChatModel, call_tool
from tests.runners.apps import (
    THREAD,
    chain,
    codes,
    edges,
    says,
    use_the_weather_tool,
    weather,
    weather_agent,
)


def by_hand(wrap=lambda tools: tools):
    model = ScriptedChatModel(use_the_weather_tool)
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", wrap(ToolNode([weather])))
    builder.add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", tools_condition).compile()


def with_a_fallback():
    return by_hand(lambda tools: tools.with_retry().with_fallbacks([RunnableLambda(print)]))


def react():
    return create_react_agent(ScriptedChatModel(use_the_weather_tool), [weather])


def with_middleware():
    summary = SummarizationMiddleware(
        ScriptedChatModel(lambda messages: "It was about the weather."),
        trigger=("messages", 5),
        keep=("messages", 2),
    )
    return weather_agent(
        middleware=[ModelCallLimitMiddleware(run_limit=5), ToolRetryMiddleware(), summary]
    )


def two_tools_at_once():
    def script(messages):
        if isinstance(messages[-1], ToolMessage):
            return "It rains in both."
        calls = [call_tool("weather", city=city).tool_calls[0] for city in ("Oslo", "Lima")]
        return AIMessage("", tool_calls=calls)

    return create_agent(ScriptedChatModel(script), [weather])


def structured():
    class Forecast(BaseModel):
        rain: bool

    model = ScriptedChatModel(lambda messages: call_tool("Forecast", rain=True))
    return create_agent(model, [weather], response_format=ToolStrategy(Forecast))


def as_a_subgraph():
    return chain(MessagesState, first=weather_agent(), check=lambda state: None).compile()


def as_a_tool():
    inner = weather_agent()

    def ask_expert(question: str) -> str:
        """Ask the weather agent."""
        return inner.invoke(says(question))["messages"][-1].content

    def script(messages):
        is_answered = isinstance(messages[-1], ToolMessage)
        return "Done." if is_answered else call_tool("ask_expert", question="Oslo")

    return create_agent(ScriptedChatModel(script), [ask_expert])


def forecaster():
    def script(messages):
        has_asked = getattr(messages[-1], "name", None) == "weather"
        return messages[-1].content if has_asked else call_tool("weather", city="Oslo")

    return create_agent(ScriptedChatModel(script), [weather], name="forecaster")


def swarm():
    model = ScriptedChatModel(lambda messages: call_tool("transfer_to_forecaster"))
    desk = create_agent(model, [create_handoff_tool(agent_name="forecaster")], name="desk")
    return create_swarm([desk, forecaster()], default_active_agent="desk").compile()


def supervisor():
    def script(messages):
        return call_tool("transfer_to_forecaster") if messages[-1].type == "human" else "Done."

    return create_supervisor([forecaster()], model=ScriptedChatModel(script)).compile()


def built(make):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Some of them are deprecated, but still in wide use.
        return make()


def conversation(state):
    return [(each.type, each.content) for each in state["messages"]]


AGENTS = [
    by_hand,
    with_a_fallback,
    weather_agent,
    react,
    with_middleware,
    two_tools_at_once,
    structured,
    as_a_subgraph,
    as_a_tool,
    swarm,
    supervisor,
]


@pytest.mark.parametrize("make", AGENTS)
def test_a_correct_agent_has_no_finding_live_or_saved(make):
    app, bare = built(make), built(make)
    app.checkpointer, bare.checkpointer = InMemorySaver(), InMemorySaver()
    assert codes(app) == []

    live = []
    for city in ("Oslo", "Lima", "Rome"):
        live.append(run := observe(app, says(city), THREAD))
        assert (run.outcome, codes(run)) == ("finished", [])
        assert conversation(run.state) == conversation(bare.invoke(says(city), THREAD))
        assert "ww-lit" in draw(run).svg

    for saved, run in zip(read_thread(app, THREAD), live, strict=True):
        assert (saved.outcome, saved.trace, codes(saved)) == ("finished", run.trace, [])
        assert saved.state["messages"] == run.state["messages"]
        assert edges(saved) == edges(run)


def test_calls_and_tokens_are_counted_where_they_happen():
    run = observe(weather_agent(), says("Oslo"))
    assert run.trace == ["model", "tools", "model"]
    assert [(call.node, call.kind) for call in run.calls] == [
        ("model", "model"),
        ("tools", "tool"),
        ("model", "model"),
    ]
    replies = [each.usage_metadata for each in run.state["messages"] if each.type == "ai"]
    assert [(call.output.input_tokens, call.output.output_tokens) for call in run.calls[::2]] == [
        (usage["input_tokens"], usage["output_tokens"]) for usage in replies
    ]


def test_calls_inside_a_tool_are_counted_too():
    run = observe(as_a_tool(), says("Oslo"))
    assert [call.name for call in run.calls if call.kind == "tool"] == ["ask_expert", "weather"]
    assert sum(call.kind == "model" for call in run.calls) == 4


def test_a_handoff_lights_the_edge_between_the_agents():
    assert ("desk", "forecaster") in edges(observe(swarm(), says("Oslo")))


def test_a_tool_call_waits_for_approval():
    app = weather_agent(
        middleware=[HumanInTheLoopMiddleware({"weather": True})], checkpointer=InMemorySaver()
    )
    paused = observe(app, says("Oslo"))
    assert paused.question["action_requests"][0]["args"] == {"city": "Oslo"}
    approved = paused.resume({"decisions": [{"type": "approve"}]})
    rejected = paused.resume({"decisions": [{"type": "reject", "message": "No."}]})
    assert approved.state["messages"][-1].content == "It rains in Oslo."
    assert {call.kind for call in rejected.calls} == {"model"}
    assert codes(paused) == codes(approved) == codes(rejected) == []
    assert edges(approved)[-1][1] == END


def test_middleware_that_is_only_async_runs():
    @wrap_model_call
    async def passes_on(request, handler):
        return await handler(request)

    @wrap_tool_call
    async def calls_the_tool(request, handler):
        return await handler(request)

    for middleware in (passes_on, calls_the_tool):
        app = weather_agent(middleware=[ToolRetryMiddleware(), middleware])
        assert observe(app, says("Oslo")).state["messages"][-1].content == "It rains in Oslo."
