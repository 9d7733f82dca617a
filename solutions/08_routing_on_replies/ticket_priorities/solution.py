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
    Case("manager", when=lambda s: s.problem_type == "BILLING" and s.amount > 500, priority=25),
    Case("legal", when=lambda s: "lawyer" in s.ticket.lower(), priority=40),
    Case("manual_review"),
)

builder = StateGraph(Ticket)
for name in ["legal", "manager", "billing", "technical", "manual_review"]:
    builder.add_node(name, lambda state: None)
    builder.add_edge(name, END)
builder.add_conditional_edges(START, gateway)
graph = builder.compile()
