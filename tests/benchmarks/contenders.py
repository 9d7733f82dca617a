"""What the explorer's benchmark runs in its notebook. Each opens at an amount of 100."""

import ipywidgets as widgets
import pygraphviz
from IPython.display import HTML, display
from langgraph import graph as langgraph

from kit import END, START, StateGraph, explore
from kit.examples import refund

ORDER = {"amount": 100, "paid": True}


def bare_slider():
    slider, text = widgets.IntSlider(100, min=1, max=200), widgets.HTML("route → finish")

    def moved(change):
        text.value = "route → review" if change.new > 100 else "route → finish"

    slider.observe(moved, "value")
    return widgets.VBox([slider, text])


def refund_explorer(*parts):
    return explore(refund.graph, ORDER, max_steps=5, show=parts)


def large_explorer():
    """Two lanes of 24 nodes and a last one they share: 50 nodes, of which a run takes 26."""
    builder = StateGraph(refund.Refund).add_node(refund.route).add_node("close", refund.route)
    builder.add_edge(START, "route").add_edge("close", END)
    for lane in ("finish", "review"):
        names = [lane, *(f"{lane[0]}{number}" for number in range(23))]
        for name, after in zip(names, [*names[1:], "close"], strict=True):
            builder.add_node(name, refund.route).add_edge(name, after)
    lanes = {"up to 100": "finish", "over 100": "review"}
    builder.add_conditional_edges("route", refund.after_route, lanes)
    return explore(builder.compile(), ORDER, max_steps=30)


def interact_with_langgraph():
    """The usual way: run the same flow on LangGraph, and have Graphviz draw it again."""
    builder = langgraph.StateGraph(refund.Refund)
    for name, action in refund.graph.program.actions.items():
        if name != START:
            builder.add_node(name, action.call)
        for edge in action.node.edges:
            builder.add_edge(name, edge.target)
        for router in action.routers:
            paths = {answer: edge.target for answer, edge in router.router.paths.items()}
            builder.add_conditional_edges(name, router.call, paths)
    graph = builder.compile()

    def show(amount):
        trace = [name for update in graph.stream(ORDER | {"amount": amount}) for name in update]
        picture = pygraphviz.AGraph(directed=True, rankdir="LR")
        for edge in refund.graph.wiring.edges:
            picture.add_edge(edge.source, edge.target, label=edge.label)
        picture.add_nodes_from(trace, color="blue")
        display(HTML(picture.draw(format="svg", prog="dot").decode() + " → ".join(trace)))

    widgets.interact(show, amount=widgets.IntSlider(100, min=1, max=200))
