"""Random graphs, as plans that can be built on either engine."""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, TypedDict

from hypothesis import strategies as st

from kit import END, START

NAMES = ["a", "B", "c10", "c2", "审批"]  # Code-point order is not this order.
MOST_ENTRIES = 10  # Past this every decision is END, so that workers cannot multiply for ever.


def keep_latest(old, new):
    """Appends, up to a point: a subgraph in a loop would double the log in every round."""
    return (old + new)[-40:]


class State(TypedDict):
    log: Annotated[list, keep_latest]
    last: str


@dataclass(frozen=True)
class Worker:
    """Stands for a `Send`."""

    node: str


@dataclass(frozen=True)
class NodePlan:
    name: str
    work: "str | Plan"
    defer: bool
    gotos: list  # What its Command may say. The length of the log picks one.


@dataclass(frozen=True)
class RouterPlan:
    source: str
    answers: list
    path_map: list | None


@dataclass(frozen=True)
class Plan:
    nodes: list[NodePlan]
    edges: list[tuple[str, str]]
    barriers: list[tuple[list[str], str]]
    routers: list[RouterPlan]


def mostly(usual, rare, odds):
    return st.sampled_from([usual] * odds + [rare]).flatmap(lambda strategy: strategy)


@st.composite
def plans(draw, may_nest=True):
    names = NAMES[: draw(st.integers(2, 5 if may_nest else 3))]
    node, target = st.sampled_from(names), st.sampled_from([*names, END])
    place = mostly(target | node.map(Worker), st.sampled_from(["typo", Worker("typo")]), 12)
    answer = place | st.lists(place, max_size=3)
    work = st.sampled_from(["log"] * 30 + ["last"] * 3 + ["nothing", "stray", "pause", "raise"])
    if may_nest:
        work = mostly(work, plans(may_nest=False), 9)
    gotos = st.lists(answer, max_size=2)
    router = st.builds(
        RouterPlan,
        source=st.sampled_from([*names, START]),
        answers=st.lists(
            mostly(answer, st.sampled_from([None, "pause"]), 20), min_size=1, max_size=3
        ),
        path_map=st.sampled_from([None, [*names, END], None, [*names, END], None, names]),
    )
    defer = st.sampled_from([False, False, False, True])
    onward = st.sampled_from(list(combinations([*names, END], 2)))
    edge = mostly(onward, st.tuples(node, target), 4)  # A static cycle can only reach the limit.
    entries = draw(st.lists(node, min_size=1, max_size=3))
    sources = st.lists(node, min_size=1, max_size=3, unique=True)
    return Plan(
        nodes=[NodePlan(name, draw(work), draw(defer), draw(gotos)) for name in names],
        edges=[(START, name) for name in entries] + draw(st.lists(edge, max_size=4)),
        barriers=draw(st.lists(st.tuples(sources, target), max_size=2)),
        routers=draw(st.lists(router, min_size=draw(st.sampled_from([2, 1, 0])), max_size=3)),
    )


def build(plan, engine):
    builder = engine.StateGraph(State)
    for node in plan.nodes:
        action = build(node.work, engine) if isinstance(node.work, Plan) else _node(node, engine)
        builder.add_node(node.name, action, defer=node.defer)
    for source, target in plan.edges + plan.barriers:
        builder.add_edge(source, target)
    for number, router in enumerate(plan.routers):

        def choose(state, router=router):
            answer = _pick(router.answers, state, engine)
            if answer == "pause" and router.source != START:  # There it is a listed difference.
                engine.interrupt("which way?")
            return answer

        choose.__name__ = f"router_{number}"
        builder.add_conditional_edges(router.source, choose, router.path_map)
    return builder.compile()


def _node(plan, engine):
    def node(state):
        entry = f"{plan.name} saw {len(state['log'])} and {state.get('last')}"[:40]
        if plan.work == "raise":
            raise ZeroDivisionError(plan.name)
        if plan.work == "pause":
            engine.interrupt(entry)
        update = {
            "log": {"log": [entry]},
            "last": {"log": [entry], "last": plan.name},
            "stray": {"log": [entry], "undeclared": 1},
            "nothing": None,
        }[plan.work]
        if plan.gotos:
            return engine.Command(update=update, goto=_pick(plan.gotos, state, engine))
        return update

    return node


def _pick(answers, state, engine):
    def spoken(place, number=0):
        if not isinstance(place, Worker):
            return place
        return engine.Send(place.node, {"log": list(state["log"]), "last": f"send {number}"})

    if len(state["log"]) > MOST_ENTRIES:
        return END
    answer = answers[len(state["log"]) % len(answers)]
    if isinstance(answer, list):
        return [spoken(place, number) for number, place in enumerate(answer)]
    return spoken(answer)
