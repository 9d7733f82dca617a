# The schemas are pydantic models, the context stays a dict, and each branch writes a discount.
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Request(BaseModel):
    nights: int


class Offer(BaseModel):
    price: int


class Booking(BaseModel):
    nights: int
    discount: int = 0
    price: int = 0


def is_member(state, runtime):
    return runtime.context["member"]


def build(checkpointer):
    builder = StateGraph(Booking, input_schema=Request, output_schema=Offer)
    builder.add_node("give_discount", lambda state: {"discount": 20})
    builder.add_node("full_price", lambda state: {"discount": 0})
    builder.add_node("quote", lambda state: {"price": state.nights * (100 - state.discount)})
    builder.add_conditional_edges(START, is_member, {True: "give_discount", False: "full_price"})
    builder.add_edge("give_discount", "quote")
    builder.add_edge("full_price", "quote")
    builder.add_edge("quote", END)
    return builder.compile(checkpointer=checkpointer)
