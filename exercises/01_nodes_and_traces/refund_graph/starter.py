# Define `graph`: a compiled graph with the nodes route, review, finish and reject.
# Its input has amount, paid and approval. Every run must finish with this trace and status:
#
#   paid    amount      approval   trace                   status
#   False   any         any        route, reject           "rejected"
#   True    up to 100   any        route, finish           "ready_to_refund"
#   True    over 100    None       route, review           "waiting_human"
#   True    over 100    False      route, review           "rejected"
#   True    over 100    True       route, review, finish   "ready_to_refund"
from pydantic import BaseModel

from kit import END, START, StateGraph


class Refund(BaseModel):  # Nodes and routers read it with a dot, as in state.amount.
    amount: int
    paid: bool
    approval: bool | None = None
    status: str = "running"


def route(state):
    """This node writes nothing. The first decision is made after it."""


builder = StateGraph(Refund)
builder.add_node(route)
builder.add_edge(START, "route")
# Add review, finish and reject, and the edges that lead to them.
graph = builder.compile()
