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
        handoffs = runtime.state["handoffs"]
        if handoffs < limit:
            handoffs += 1
        else:
            to = "person"
        result = ToolMessage(f"Handed to {to}.", tool_call_id=runtime.tool_call_id)
        update = {"messages": [*runtime.state["messages"], result], "handoffs": handoffs}
        return Command(graph=Command.PARENT, goto=to, update=update)

    billing, tech = make_agent(billing_model, [hand_off]), make_agent(tech_model, [hand_off])
    builder = StateGraph(State)
    builder.add_node("billing", billing, destinations=("tech", "person", END))
    builder.add_node("tech", tech, destinations=("billing", "person", END))
    builder.add_node("new_turn", lambda state: {"handoffs": 0})
    builder.add_node("person", lambda state: {"messages": [AIMessage(CALL_BACK)]})
    builder.add_edge(START, "new_turn")
    builder.add_edge("new_turn", "billing")
    builder.add_edge("person", END)
    return builder.compile(checkpointer=checkpointer)
