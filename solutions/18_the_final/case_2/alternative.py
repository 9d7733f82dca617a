# `water` reads the sensor itself, so the loop does not have to go through `measure`.
from typing import TypedDict

from kit import END, START, StateGraph


class Bed(TypedDict):
    bed: str
    litres: int
    moisture: int
    dry: bool
    status: str


def next_job(state):
    if not state["dry"]:
        return "rest"
    return "water" if state["litres"] < 15 else "call_gardener"


def build(sensor):
    def measure(state):
        return {"moisture": sensor(state["bed"], state["litres"])}

    def water(state):
        litres = state["litres"] + 5
        return {"litres": litres, "moisture": sensor(state["bed"], litres)}

    builder = StateGraph(Bed)
    builder.add_node("begin", lambda state: {"litres": 0})
    builder.add_node("measure", measure)
    builder.add_node("assess", lambda state: {"dry": state["moisture"] < 40})
    builder.add_node("water", water)
    builder.add_node("rest", lambda state: {"status": "fine"})
    builder.add_node("call_gardener", lambda state: {"status": "alarm"})
    builder.add_edge(START, "begin")
    builder.add_edge("begin", "measure")
    builder.add_edge("measure", "assess")
    builder.add_conditional_edges("assess", next_job, ["water", "rest", "call_gardener"])
    builder.add_edge("water", "assess")
    builder.add_edge("rest", END)
    builder.add_edge("call_gardener", END)
    return builder.compile()


def practice_sensor(bed, litres):
    """The moisture of a bed after it got this much water. There is no bug in here."""
    return {"beans": 32, "herbs": 55, "melons": 4}[bed] + 2 * litres


graph = build(practice_sensor)
