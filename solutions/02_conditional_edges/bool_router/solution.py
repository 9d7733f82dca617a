from typing import TypedDict

from kit import END, START, StateGraph


class Traveller(TypedDict):
    crew: bool
    metal_grams: int
    status: str


def is_crew(state):
    return state["crew"]


def sets_off_alarm(state):
    return state["metal_grams"] >= 50


builder = StateGraph(Traveller)
builder.add_node("badge", lambda state: None)
builder.add_node("scan", lambda state: None)
builder.add_node("search", lambda state: None)
builder.add_node("clear", lambda state: {"status": "cleared"})
builder.add_conditional_edges(START, is_crew, {True: "badge", False: "scan"})
builder.add_conditional_edges("scan", sets_off_alarm, {True: "search", False: "clear"})
builder.add_edge("badge", "clear")
builder.add_edge("search", "clear")
builder.add_edge("clear", END)
graph = builder.compile()
