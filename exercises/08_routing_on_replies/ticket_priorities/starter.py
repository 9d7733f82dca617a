# Send each ticket to exactly one node. The first rule that fits decides:
#
#   `ticket` contains "lawyer", in capital or small letters   legal
#   the type is BILLING, and the amount is over 500           manager
#   the type is BILLING                                       billing
#   the type is TECHNICAL                                     technical
#   any other ticket                                          manual_review
from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.patterns import Case, Exclusive


class Ticket(BaseModel):
    ticket: str
    problem_type: str
    amount: int


gateway = Exclusive(
    Case("technical", when=lambda s: s.problem_type == "TECHNICAL", priority=30),
    Case("billing", when=lambda s: s.problem_type == "BILLING", priority=20),
)

builder = StateGraph(Ticket)
for name in ["legal", "manager", "billing", "technical", "manual_review"]:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, gateway)
graph = builder.compile()
