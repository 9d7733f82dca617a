from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, interrupt


class Refund(MessagesState):
    amount: int
    approved: bool


def make_refunds(find_amount, pay):
    def ask(state):
        return {"approved": interrupt(state["amount"]) == "yes"}

    def finish(state):
        if not state["approved"]:
            return {"messages": [AIMessage("No refund.")]}
        pay(state["amount"])
        return {"messages": [AIMessage("Refunded.")]}

    builder = StateGraph(Refund)
    # The node that pauses runs again after the answer, so the look-up has a node of its own.
    builder.add_node("look_up", lambda state: {"amount": find_amount()})
    builder.add_node(ask)
    builder.add_node(finish)
    builder.add_edge(START, "look_up")
    builder.add_edge("look_up", "ask")
    builder.add_edge("ask", "finish")
    builder.add_edge("finish", END)
    return builder.compile()


def build(choose, tech_model, find_amount, pay, checkpointer):
    def supervisor(state):
        choice = choose(state["messages"])
        return Command(goto=END if choice == "done" else choice)

    def tech(state):
        questions = [message for message in state["messages"] if message.type == "human"]
        return {"messages": [tech_model.invoke(questions)]}

    builder = StateGraph(MessagesState)
    builder.add_node(supervisor, destinations=("tech", "refunds", END))
    builder.add_node(tech)
    builder.add_node("refunds", make_refunds(find_amount, pay))
    builder.add_edge(START, "supervisor")
    builder.add_edge("tech", "supervisor")
    builder.add_edge("refunds", "supervisor")
    return builder.compile(checkpointer=checkpointer)
