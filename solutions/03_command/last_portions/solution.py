from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Dish(TypedDict):
    wanted: int
    left: int
    status: str


def reserve(state) -> Command[Literal["cook", "offer_rest", "__end__"]]:
    if state["left"] >= state["wanted"]:
        return Command(update={"left": state["left"] - state["wanted"]}, goto="cook")
    if state["left"] > 0:
        return Command(goto="offer_rest")
    return Command(update={"status": "sold_out"}, goto=END)


builder = StateGraph(Dish)
builder.add_node(reserve)
builder.add_node("cook", lambda state: {"status": "cooking"})
builder.add_node("offer_rest", lambda state: {"status": "offered"})
builder.add_edge(START, "reserve")
builder.add_edge("cook", END)
builder.add_edge("offer_rest", END)
graph = builder.compile()
