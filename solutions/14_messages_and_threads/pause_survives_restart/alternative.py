# The node routes with a Command, each call opens its own connection, and `get_state` reads results.
import sqlite3
from dataclasses import dataclass
from typing import Literal

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


@dataclass
class CheckOut:
    hour: int
    leave_at: int = 0


def ask_manager(state) -> Command[Literal["confirm", "decline"]]:
    return Command(goto="confirm" if interrupt(state.hour) == "yes" else "decline")


def build(checkpointer):
    builder = StateGraph(CheckOut).add_node(ask_manager).add_edge(START, "ask_manager")
    builder.add_node("confirm", lambda state: {"leave_at": state.hour})
    builder.add_node("decline", lambda state: {"leave_at": 11})
    return builder.compile(checkpointer)


def state_after(path, room, input):
    app = build(SqliteSaver(sqlite3.connect(path, check_same_thread=False)))
    config = {"configurable": {"thread_id": room}}
    app.invoke(input, config)
    return app.get_state(config)


def request(path, room, hour):
    return state_after(path, room, {"hour": hour}).interrupts[0].value


def decide(path, room, answer):
    return state_after(path, room, Command(resume=answer)).values["leave_at"]
