from kit.grading.grader import grade
from tests.grading.courses import small_exercise

CHECKS = """
from kit.grading.trials import try_graph

def check(answer):
    try_graph(answer.graph(), {"text": ""}).require_state({"text": "right"}, "Say it right.")
"""
ANSWER = """
from typing import TypedDict
from kit import END, START, StateGraph

class State(TypedDict):
    text: str

class Private(TypedDict):
    secret: str

def read(state: Private):
    return {"text": state["secret"]}

builder = StateGraph(State).add_node("hide", lambda state: {"secret": "WORD"}).add_node(read)
graph = builder.add_edge(START, "hide").add_edge("hide", "read").add_edge("read", END).compile()
"""


def test_an_answer_with_a_private_key_is_graded(tmp_path):
    exercise = small_exercise(tmp_path, checks=CHECKS)
    assert grade(exercise, ANSWER.replace("WORD", "right")).verdict == "passed"
    wrong = grade(exercise, ANSWER.replace("WORD", "wrong"))
    assert (wrong.verdict, wrong.cause) == ("failed", "Say it right.")
