# A guest asks to check out late, and a manager answers. The program may restart in between.
#
# build(checkpointer) returns a compiled graph. Its input has the key `hour`.
#   The node `ask_manager` pauses, with the hour as its question.
#   After the answer "yes", the node `confirm` writes that hour to `leave_at`.
#   After any other answer, the node `decline` writes 11 to `leave_at`.
#
# request(path, room, hour) starts a turn of that graph, and returns the question.
# decide(path, room, answer) continues the paused turn, and returns `leave_at`.
#   Both store the thread in the SQLite file `path`, with the text `room` as its thread id.
#   Between the two calls, only that file is kept.
from typing import TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt


def build(checkpointer):
    raise NotImplementedError


def request(path, room, hour):
    raise NotImplementedError


def decide(path, room, answer):
    raise NotImplementedError
