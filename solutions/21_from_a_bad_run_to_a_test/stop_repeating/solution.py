from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


def after_tools(state):
    calls, tries = {}, []
    for message in state["messages"]:
        if message.type == "human":
            tries = []
        elif message.type == "ai":
            calls = {call["id"]: call for call in message.tool_calls}
        elif message.type == "tool":
            call = calls[message.tool_call_id]
            tries.append((call["name"], call["args"], message.text))
    return "give_up" if any(tries.count(each) >= 3 for each in tries) else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    def give_up(state):
        return {"messages": [AIMessage("A person will write to you.")]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", give_up)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)
