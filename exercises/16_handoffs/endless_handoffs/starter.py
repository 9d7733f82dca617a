# These two agents can pass a ticket back and forth for ever. Give the team a limit.
#
# - Each turn begins with `billing`. In a turn, up to `limit` handoffs between agents are made.
# - If an agent asks for one more, go to a new node `person`. It adds the message CALL_BACK, and
#   the turn ends. An agent that answers also ends the turn.
# - The key `handoffs` counts the handoffs between agents in this turn. Going to `person` is not
#   counted. Earlier turns do not count either, even if they ended with an error.
# - Each model still gets the whole conversation. Every tool call stays in `messages`, followed by
#   its result. That includes the call that leads to `person`.
#
# The input has only `messages`. You may add other nodes. The agents must stay subgraphs.
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, ToolRuntime, tools_condition
from langgraph.types import Command

CALL_BACK = "A person will call you."


class State(MessagesState):
    handoffs: int


def make_agent(model, tools):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    builder = StateGraph(State)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_edge("tools", "model")
    return builder.compile()


def build(billing_model, tech_model, limit, checkpointer):
    def hand_off(to: str, runtime: ToolRuntime):
        """Give the conversation to another agent."""
        result = ToolMessage(f"Handed to {to}.", tool_call_id=runtime.tool_call_id)
        update = {"messages": [*runtime.state["messages"], result]}
        return Command(graph=Command.PARENT, goto=to, update=update)

    billing, tech = make_agent(billing_model, [hand_off]), make_agent(tech_model, [hand_off])
    builder = StateGraph(State)
    builder.add_node("billing", billing, destinations=("tech", END))
    builder.add_node("tech", tech, destinations=("billing", END))
    builder.add_edge(START, "billing")
    return builder.compile(checkpointer=checkpointer)
