# The state is a dataclass that keeps each page, and `search` routes with a Command.
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.managed import RemainingSteps
from langgraph.types import Command


@dataclass
class Search:
    pages: list = field(default_factory=list)
    best: int | None = None
    status: str = "searching"
    steps_left: RemainingSteps = 0


def build(read_page):
    def search(state) -> Command[Literal["search", "choose"]]:
        prices = read_page(len(state.pages) + 1)
        goto = "search" if prices and state.steps_left > 3 else "choose"
        return Command(update={"pages": [*state.pages, prices]}, goto=goto)

    builder = StateGraph(Search).add_node(search).add_edge(START, "search")
    builder.add_node("choose", lambda state: {"best": min(chain(*state.pages), default=None)})
    builder.add_node(
        "reply", lambda state: {"status": "partial" if state.pages[-1] else "complete"}
    )
    return builder.add_edge("choose", "reply").compile()
