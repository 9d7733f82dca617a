import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph


class Loan(TypedDict):
    value: int
    fragile: bool
    insured: int
    packing: str
    contracts: Annotated[list, operator.add]


def after_estimate(state):
    return "ask_expert" if state["value"] > 10000 else "insure"


def after_measure(state):
    return "build_crate" if state["fragile"] else "wrap"


def send_contract(state):
    return {"contracts": [f"{state.get('packing')}, insured for {state.get('insured')}"]}


builder = StateGraph(Loan)
builder.add_node("estimate", lambda state: None)
builder.add_node("ask_expert", lambda state: None)
builder.add_node("insure", lambda state: {"insured": state["value"]})
builder.add_node("measure", lambda state: None)
builder.add_node("wrap", lambda state: {"packing": "blanket"})
builder.add_node("build_crate", lambda state: {"packing": "bare crate"})
builder.add_node("pad_crate", lambda state: {"packing": "padded crate"})
builder.add_node("send_contract", send_contract, defer=True)
builder.add_edge(START, "estimate")
builder.add_edge(START, "measure")
builder.add_conditional_edges("estimate", after_estimate, ["ask_expert", "insure"])
builder.add_conditional_edges("measure", after_measure, ["build_crate", "wrap"])
builder.add_edge("ask_expert", "insure")
builder.add_edge("build_crate", "pad_crate")
builder.add_edge("insure", "send_contract")
builder.add_edge("wrap", "send_contract")
builder.add_edge("pad_crate", "send_contract")
builder.add_edge("send_contract", END)
graph = builder.compile()
