from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


class CheckOut(TypedDict):
    hour: int
    approved: bool
    leave_at: int


def ask_manager(state):
    return {"approved": interrupt(state["hour"]) == "yes"}


def by_answer(state):
    return "confirm" if state["approved"] else "decline"


def build(checkpointer):
    builder = StateGraph(CheckOut)
    builder.add_node(ask_manager)
    builder.add_node("confirm", lambda state: {"leave_at": state["hour"]})
    builder.add_node("decline", lambda state: {"leave_at": 11})
    builder.add_edge(START, "ask_manager")
    builder.add_conditional_edges("ask_manager", by_answer, ["confirm", "decline"])
    builder.add_edge("confirm", END)
    builder.add_edge("decline", END)
    return builder.compile(checkpointer=checkpointer)


def invoke_on_file(path, room, input):
    with SqliteSaver.from_conn_string(path) as checkpointer:
        return build(checkpointer).invoke(input, {"configurable": {"thread_id": room}})


def request(path, room, hour):
    return invoke_on_file(path, room, {"hour": hour})["__interrupt__"][0].value


def decide(path, room, answer):
    return invoke_on_file(path, room, Command(resume=answer))["leave_at"]
