from langchain_core.messages import AIMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime

PROMPT = "You help passengers."


def namespace(runtime):
    return ("notes", runtime.context["name"])


def choose(state):
    return "remember" if state["messages"][-1].text.startswith("Remember: ") else "answer"


def remember(state, runtime: Runtime):
    message = state["messages"][-1]
    note = message.text.removeprefix("Remember: ")
    runtime.store.put(namespace(runtime), message.id, {"text": note})
    return {"messages": [AIMessage("Noted.")]}


def build(model, checkpointer, store):
    def answer(state, runtime: Runtime):
        notes = [item.value["text"] for item in runtime.store.search(namespace(runtime), limit=20)]
        prompt = SystemMessage("\n".join([PROMPT, *notes]))
        return {"messages": [model.invoke([prompt, *state["messages"]])]}

    builder = StateGraph(MessagesState).add_node(remember).add_node(answer)
    builder.add_conditional_edges(START, choose, ["remember", "answer"])
    builder.add_edge("remember", END).add_edge("answer", END)
    return builder.compile(checkpointer=checkpointer, store=store)
