# One node does both jobs, and all the notes of a passenger are one value in the store.
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.runtime import Runtime

PROMPT = "You help passengers."


def build(model, checkpointer, store):
    def assist(state, runtime: Runtime):
        name, text = runtime.context["name"], state["messages"][-1].content
        item = store.get(("passengers",), name)
        notes = item.value["notes"] if item else []
        if text.startswith("Remember: "):
            store.put(("passengers",), name, {"notes": [text[10:], *notes]})
            return {"messages": [("ai", "Noted.")]}
        prompt = ("system", f"You know: {'; '.join(notes)}. {PROMPT}")
        return {"messages": model.invoke([prompt] + state["messages"])}

    builder = StateGraph(MessagesState).add_node(assist).add_edge(START, "assist")
    return builder.compile(checkpointer=checkpointer)
