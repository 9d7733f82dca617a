import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.managed import RemainingSteps


class Search(TypedDict):
    page: int
    prices: Annotated[list, operator.add]
    read_all: bool
    best: int | None
    status: str
    remaining_steps: RemainingSteps


def after_search(state):
    # Another search, `choose` and `reply` are 3 steps, and the run needs 1 more to finish.
    if state["read_all"] or state["remaining_steps"] < 4:
        return "choose"
    return "search"


def choose(state):
    return {"best": min(state["prices"], default=None)}


def reply(state):
    return {"status": "complete" if state["read_all"] else "partial"}


def build(read_page):
    def search(state):
        page = state.get("page", 0) + 1
        prices = read_page(page)
        return {"page": page, "prices": prices, "read_all": not prices}

    builder = StateGraph(Search)
    builder.add_node(search)
    builder.add_node(choose)
    builder.add_node(reply)
    builder.add_edge(START, "search")
    builder.add_conditional_edges("search", after_search, ["search", "choose"])
    builder.add_edge("choose", "reply")
    builder.add_edge("reply", END)
    return builder.compile()
