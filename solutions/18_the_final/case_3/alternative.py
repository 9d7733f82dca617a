# A night with no work goes through a node of its own, so the trace shows what happened.
import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


class Night(TypedDict):
    snow: dict
    roads: list
    cleared: Annotated[list, operator.add]
    bill: Annotated[int, operator.add]
    report: str


def survey(state):
    return {"roads": [road for road, depth in state["snow"].items() if depth >= 5]}


def send_ploughs(state):
    return [Send("plough", {"road": road}) for road in state["roads"]] or "stay_home"


def plough(job):
    return {"cleared": [job["road"]], "bill": 80}


def write_report(state):
    report = f"Roads cleared: {len(state['cleared'])}"
    return {"report": report}


builder = StateGraph(Night)
builder.add_node("survey", survey)
builder.add_node("plough", plough)
builder.add_node("stay_home", lambda state: None)
builder.add_node("write_report", write_report)
builder.add_edge(START, "survey")
builder.add_conditional_edges("survey", send_ploughs, ["plough", "stay_home"])
builder.add_edge("stay_home", "write_report")
builder.add_edge("plough", "write_report")
builder.add_edge("write_report", END)
graph = builder.compile()
