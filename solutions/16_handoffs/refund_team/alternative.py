# Routers make the choices, and `refunds` calls a subgraph that has no messages in its state.
from dataclasses import dataclass

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import interrupt


class Team(MessagesState):
    choice: str


@dataclass
class Refund:
    amount: int = 0
    answer: str = ""


def build(choose, tech_model, find_amount, pay, checkpointer):
    inner = StateGraph(Refund)
    inner.add_node("find", lambda state: {"amount": find_amount()})
    inner.add_node("approve", lambda state: {"answer": interrupt(state.amount)})
    inner.add_node("pay", lambda state: pay(state.amount))
    inner.add_edge(START, "find").add_edge("find", "approve").add_edge("pay", END)
    inner.add_conditional_edges("approve", lambda state: "pay" if state.answer == "yes" else END)
    refund = inner.compile()

    def refunds(state):
        is_paid = refund.invoke({"amount": 0})["answer"] == "yes"
        return {"messages": [AIMessage("Refunded." if is_paid else "No refund.")]}

    def tech(state):
        return {"messages": tech_model.invoke([m for m in state["messages"] if m.type == "human"])}

    builder = StateGraph(Team)
    builder.add_node("supervisor", lambda state: {"choice": choose(state["messages"])})
    builder.add_node(tech).add_node(refunds)
    builder.add_edge(START, "supervisor")
    choices = {"tech": "tech", "refunds": "refunds", "done": END}
    builder.add_conditional_edges("supervisor", lambda state: state["choice"], choices)
    builder.add_edge("tech", "supervisor").add_edge("refunds", "supervisor")
    return builder.compile(checkpointer=checkpointer)
