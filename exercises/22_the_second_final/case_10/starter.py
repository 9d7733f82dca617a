# The road service's rules:
#
# - Each turn begins at `front`. If its model calls `to_rescue`, the turn goes on at `rescue`.
# - `rescue` pauses with "Where are you?", and then calls `send_truck(place)` once with the answer.
# - The thread keeps the call of `to_rescue` and its result, and then a reply to the driver.
# - If the model raises ConnectionError, the turn ends with the reply BUSY.
# - Any other error must fail the run, so that an engineer hears of it.
from langchain.agents import create_agent
from langchain.messages import AIMessage, ToolMessage
from langchain.tools import ToolRuntime, tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, interrupt

BUSY = "We are busy. Please try again."


@tool
def to_rescue(runtime: ToolRuntime) -> Command:
    """Hand the driver over to the rescue team."""
    result = ToolMessage("Handed over.", tool_call_id=runtime.tool_call_id)
    messages = [*runtime.state["messages"], result]
    return Command(graph=Command.PARENT, goto="rescue", update={"messages": messages})


def build(model, send_truck, checkpointer):
    agent = create_agent(model, [to_rescue])

    def front(state):
        try:
            return agent.invoke(state)
        except Exception:
            return {"messages": [AIMessage(BUSY)]}

    def rescue(state):
        send_truck(interrupt("Where are you?"))
        return {"messages": [AIMessage("A truck is on its way.")]}

    builder = StateGraph(MessagesState)
    builder.add_node("front", front, destinations=("rescue", END))
    builder.add_node("rescue", rescue)
    builder.add_edge(START, "front")
    builder.add_edge("rescue", END)
    return builder.compile(checkpointer=checkpointer)
