# The town's rules:
#
# - The input `snow` gives the centimetres of snow on each road, such as {"Hill Road": 12}.
# - Each road with 5 centimetres or more gets its own run of `plough`, all in the same step.
# - `cleared` lists those roads, and the `bill` is 80 for each of them.
# - Every run ends with `write_report`, which runs once. Its `report` is like "Roads cleared: 2".
#
# Keep the names of the nodes. You may add nodes. Keep no value outside the state.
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
    return [Send("plough", {"road": road}) for road in state["roads"]]


def plough(job):
    return {"cleared": [job["road"]], "bill": 80}


def write_report(state):
    report = f"Roads cleared: {len(state['cleared'])}"
    return {**state, "report": report}


builder = StateGraph(Night)
builder.add_node("survey", survey)
builder.add_node("plough", plough)
builder.add_node("write_report", write_report)
builder.add_edge(START, "survey")
builder.add_conditional_edges("survey", send_ploughs, ["plough"])
builder.add_edge("plough", "write_report")
builder.add_edge("write_report", END)
graph = builder.compile()
