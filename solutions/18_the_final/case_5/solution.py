from typing import TypedDict

from kit import END, START, StateGraph

CONTAINS = {
    "satay": ["nuts", "soy"],
    "omelette": ["egg", "milk"],
    "noodles": ["egg", "soy"],
    "risotto": ["milk"],
}


class Choice(TypedDict):
    menu: list
    allergies: list
    looked_at: int
    safe: bool
    dish: str


def look_at_dish(state):
    place = state.get("looked_at", 0)
    dish = state["menu"][place]
    safe = not any(each in CONTAINS[dish] for each in state.get("allergies", []))
    return {"dish": dish, "safe": safe, "looked_at": place + 1}


def after_dish(state):
    if state["safe"]:
        return END
    return "no_dish" if state["looked_at"] == len(state["menu"]) else "look_at_dish"


kitchen = StateGraph(Choice)
kitchen.add_node("look_at_dish", look_at_dish)
kitchen.add_node("no_dish", lambda state: {"dish": None})
kitchen.add_edge(START, "look_at_dish")
kitchen.add_conditional_edges("look_at_dish", after_dish, ["look_at_dish", "no_dish", END])
kitchen.add_edge("no_dish", END)


class Lunch(TypedDict):
    allergies: list
    menu: list
    dish: str
    tray: str


def after_kitchen(state):
    return "serve" if state["dish"] else "ask_cook"


builder = StateGraph(Lunch)
builder.add_node("kitchen", kitchen.compile())
builder.add_node("serve", lambda state: {"tray": state["dish"]})
builder.add_node("ask_cook", lambda state: {"tray": "special meal"})
builder.add_edge(START, "kitchen")
builder.add_conditional_edges("kitchen", after_kitchen, ["serve", "ask_cook"])
builder.add_edge("serve", END)
builder.add_edge("ask_cook", END)
graph = builder.compile()
