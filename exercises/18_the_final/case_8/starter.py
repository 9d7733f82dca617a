# The owner's rules:
#
# - If a reply of the model asks for `unlock_door`, the run pauses once with the question "Unlock?",
#   before any tool of that reply runs. Other replies need no approval.
# - After the answer "yes", all the tools of that reply run, once each.
# - After any other answer, none of them runs. Each call gets the result "Refused.".
# - The model always gets the results, and the turn ends when it asks for no more tools.
#
# The checks call `build` with their own model, tools and checkpointer. You may add nodes.
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

from kit.examples.chat_model import ScriptedChatModel, call_tool


def after_model(state):
    calls = state["messages"][-1].tool_calls
    if not calls:
        return END
    return "approve" if calls[0]["name"] == "unlock_door" else "tools"


def approve(state):
    if interrupt("Unlock?") == "yes":
        return None
    calls = state["messages"][-1].tool_calls
    results = [ToolMessage("Refused.", tool_call_id=call["id"]) for call in calls]
    return Command(goto="model", update={"messages": results})


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("approve", approve, destinations=("model",))
    builder.add_node("tools", ToolNode(tools))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["approve", "tools", END])
    builder.add_edge("approve", "tools")
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)


# The rest is a house and a model for practice. There is no bug in it.
def lights_on():
    """Turn on the lights."""
    return "The lights are on."


def unlock_door():
    """Unlock the front door."""
    return "The door is unlocked."


def script(messages):
    if messages[-1].type != "human":
        return "That is all."
    tools = {"lights": "lights_on", "door": "unlock_door"}
    words = [word.strip(".,!?") for word in messages[-1].content.lower().split()]
    calls = [call_tool(tools[word]).tool_calls[0] for word in words if word in tools]
    return AIMessage("", tool_calls=calls) if calls else "I can control the lights and the door."


graph = build(ScriptedChatModel(script), [lights_on, unlock_door], InMemorySaver())
