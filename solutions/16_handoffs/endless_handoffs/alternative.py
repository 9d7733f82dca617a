# Every handoff goes through one node of the team, which counts it.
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
        return Command(graph=Command.PARENT, goto="gate", update=update)

    def gate(state):
        messages = state["messages"]
        if messages[-1].type == "human":
            return Command(goto="billing", update={"handoffs": 0})
        if state["handoffs"] == limit:
            return Command(goto="person")
        to = messages[-2].tool_calls[0]["args"]["to"]
        return Command(goto=to, update={"handoffs": state["handoffs"] + 1})

    billing, tech = make_agent(billing_model, [hand_off]), make_agent(tech_model, [hand_off])
    builder = StateGraph(State)
    builder.add_node("billing", billing, destinations=("gate", END))
    builder.add_node("tech", tech, destinations=("gate", END))
    builder.add_node(gate, destinations=("billing", "tech", "person"))
    builder.add_node("person", lambda state: {"messages": [AIMessage(CALL_BACK)]})
    builder.add_edge(START, "gate")
    builder.add_edge("person", END)
    return builder.compile(checkpointer=checkpointer)
