"""The scripted chat model does what the client of a real provider does."""

import pytest
from langchain.agents import create_agent
from langchain.messages import AIMessage, HumanMessage, ToolMessage
from langchain.tools import ToolRuntime
from langgraph.graph import START, MessagesState, StateGraph

from kit import observe
from kit.examples.chat_model import BadRequestError, ScriptedChatModel, call_tool, call_tools

ASK = HumanMessage("Oslo?")
TWO_CALLS = AIMessage("", tool_calls=[{"name": "weather", "args": {}, "id": id} for id in "ab"])
BROKEN = AIMessage("", invalid_tool_calls=[{"name": "weather", "args": "{", "id": "a"}])
A, B = (ToolMessage("Rain", tool_call_id=id) for id in "ab")


def weather(city: str, runtime: ToolRuntime):
    """Give the forecast."""
    return "Rain"


def forecaster(messages):
    if messages[-1].type == "tool":
        return "It rains  in both."
    return call_tools(call_tool("weather", city="Oslo"), call_tool("weather", city="北京"))


@pytest.mark.parametrize("messages", [[ASK], [ASK, TWO_CALLS, B, A, ASK], [ASK, BROKEN, A]])
def test_it_takes_calls_that_have_their_results(messages):
    assert ScriptedChatModel(lambda messages: "Yes.").invoke(messages).text == "Yes."


@pytest.mark.parametrize(
    ("messages", "error"),
    [
        ([ASK, TWO_CALLS, A], "The tool call 'b' is not followed by its result."),
        ([ASK, TWO_CALLS, A, ASK, B], "The tool call 'b' is not followed by its result."),
        ([ASK, BROKEN, ASK], "The tool call 'a' is not followed by its result."),
        ([A, ASK], "The tool result 'a' follows no call that waits for it."),
        ([ASK, TWO_CALLS, A, B, B], "The tool result 'b' follows no call that waits for it."),
    ],
)
def test_it_refuses_a_broken_history_unless_told_not_to(messages, error):
    model = ScriptedChatModel(lambda messages: "Yes.")
    with pytest.raises(BadRequestError, match=error):
        model.invoke(messages)
    with pytest.raises(BadRequestError, match=error):
        list(model.stream(messages))
    assert ScriptedChatModel(model.script, strict=False).invoke(messages).text == "Yes."


def test_it_streams_words_that_add_up_to_the_same_replies():
    app = create_agent(ScriptedChatModel(forecaster), [weather])
    events = list(app.stream({"messages": [ASK]}, stream_mode=["messages", "values"]))
    chunks = [data[0] for mode, data in events if mode == "messages" and data[0].type != "tool"]
    assert [chunk.text for chunk in chunks if chunk.text] == ["It", " rains", "  in", " both."]

    def replies(state):
        return [(m.text, m.tool_calls, m.usage_metadata) for m in state["messages"][1::3]]

    assert replies(events[-1][1]) == replies(app.invoke({"messages": [ASK]}))


def test_the_record_has_the_tools_that_were_bound():
    model = ScriptedChatModel(forecaster).bind_tools([weather])
    builder = StateGraph(MessagesState).add_edge(START, "model")
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    [call] = observe(builder.compile(), {"messages": [ASK]}).calls
    [tool] = call.tools
    assert (tool.name, tool.description) == ("weather", "Give the forecast.")
    assert list(tool.parameters["properties"]) == ["city"]
