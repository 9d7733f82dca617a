"""Every part of the page agrees with the record, on random graphs with subgraphs and odd names."""

import json
import os
import re
from collections import defaultdict
from dataclasses import fields, is_dataclass, replace
from itertools import product
from unittest.mock import patch
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import kit
from kit import END, START, StateGraph, diagnose, explore, load_run, observe
from kit.view.explorer.requests import map_requests
from kit.view.page.page_data import MOST_STEPS
from kit.view.picture.geometry import Rect
from kit.view.picture.highlights import node_ids
from kit.view.picture.result_line import describe_result
from kit.view.picture.svg import bare_svg
from kit.view.picture.text_width import text_width
from tests.conformance.plans import NAMES, Plan, State, build, plans

pytestmark = pytest.mark.slow

# The node "a" of the subgraph "a" has the same address text as the node "a/a".
ODD_NAMES = dict(zip(NAMES, ["a", "a/a", "x__end__", "<b> + c", "审批"], strict=True))
SHOWN = ["steps", "why", "findings", "edges", "timeline", "predict"]
MAP_CONTROLS = {"entries": range(6), "max_steps": range(3, 6)}


def seeded(graphs):
    return settings(
        max_examples=int(os.environ.get("GRAPHS", graphs)),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def renamed(part):
    if is_dataclass(part):
        return replace(part, **{f.name: renamed(getattr(part, f.name)) for f in fields(part)})
    if isinstance(part, (list, tuple)):
        return type(part)(map(renamed, part))
    return ODD_NAMES.get(part, part)


@st.composite
def plans_with_a_subgraph(draw):
    plan, inner = draw(plans()), draw(plans(may_nest=False))
    nodes = [replace(plan.nodes[0], work=inner), *plan.nodes[1:]]
    edges = [*plan.edges, (START, nodes[0].name)]
    return renamed(Plan(nodes, edges, plan.barriers, plan.routers))


def recorded_steps(run, within=()):
    """Each step, with its run, the state after it and the subgraphs around it."""
    for step, state in zip(run.history, run.replay(), strict=True):
        for task in step.tasks:
            if task.inner:
                yield from recorded_steps(task.inner, (*within, task.node))
        yield within, run, step, state


def declared_edges(wiring, within=()):
    yield from ((within, edge) for edge in wiring.edges)
    for name, node in wiring.nodes.items():
        if node.subgraph:
            yield from declared_edges(node.subgraph, (*within, name))


def page_of(run):
    explorer = explore(run, show=SHOWN)
    explorer.close()
    return explorer.session.widget.page_data, explorer.session.page_builder.layout


@seeded(40)
@given(plan=plans_with_a_subgraph())
def test_each_part_agrees_with_the_record(plan, tmp_path_factory):
    run = observe(build(plan, kit), {"log": ["input"]}, max_steps=4)
    steps = list(recorded_steps(run))
    page, layout = page_of(run)
    ids = node_ids(layout.outline)
    ran = {ids[*within, node] for within, _, step, _ in steps for node in step.nodes}
    taken = {
        (within, each.wiring.as_declared(edge))
        for within, each, step, _ in steps
        for edge in step.edges
    }

    highlights = {id: light for frame in page["frames"] for id, light in frame.items()}
    lit = {id for id, light in highlights.items() if "ww-lit" in light.classes}
    arrows = {arrow.id: (arrow.within, arrow.edge) for arrow in layout.outline.arrows}
    ends = {id for address, id in ids.items() if address[-1] == END}
    assert {arrows[id] for id in lit & arrows.keys()} == taken
    assert lit - arrows.keys() - ends == ran
    check_no_step_badge_covers_start_or_end(highlights, layout)
    check_no_badge_covers_a_name(highlights, layout)

    declared = set(declared_edges(run.wiring))
    assert {arrows[edge["id"]] for edge in page["edges"]["left"]} == declared - taken
    assert page["edges"]["text"] == f"{len(declared & taken)} of {len(declared)} edges"
    found = [
        (each.code, ids.get((*each.within, each.node))) for each in diagnose(run, notices=True)
    ]
    assert [(each["code"], each["id"]) for each in page["findings"]] == found
    if len(steps) <= MOST_STEPS:
        check_steps(page, steps, ids)
        check_why(page, steps, ids, ran)
        assert {row["id"] for row in page["timeline"]["rows"]} <= ran

    file = tmp_path_factory.getbasetemp() / "generated run.json"
    run.save(file)
    assert json.dumps(page_of(load_run(file))[0]) == json.dumps(page)


def check_steps(page, steps, ids):
    states = defaultdict(dict)  # Added up as steps.js does it.
    for shown, (within, _, step, state) in zip(page["steps"], steps, strict=True):
        assert set(shown["nodes"]) == {ids[*within, node] for node in step.nodes}
        states[shown["first"]] |= {key: value for key, value, _ in shown["state"]}
        assert states[shown["first"]].keys() == state.keys()
        for key, value in states[shown["first"]].items():
            parts = [state[key]] if value["kind"] == "single" else state[key]
            assert [page["items"][row[1]] for row in value["rows"]] == list(map(repr, parts))


def check_why(page, steps, ids, ran):
    entered = {within for within, *_ in steps}
    could_run = {
        id for (*within, name), id in ids.items() if tuple(within) in entered and name != END
    }
    assert {each["id"] for each in page["why"]["absent"]} == could_run - ran
    # Why-not names a step by the label that the scrubber and the decision's card give it.
    cards = {(each["label"], each["sentence"]) for each in page["why"]["made"]}
    for each in page["why"]["absent"] if not page["why"]["more"] else ():
        if named := re.search(r"led to it was in step ([\d.]+): (.*)", each["sentence"]):
            assert named.groups() in cards
    for decision in page["why"]["made"]:
        within, _, step, _ = steps[decision["position"]]
        assert decision["id"] in {
            ids[*within, task.node] for task in step.tasks if task.decisions or task.failure
        }


def check_no_step_badge_covers_start_or_end(highlights, layout):
    ends = [id for address, id in node_ids(layout.outline).items() if address in [(START,), (END,)]]
    for light in highlights.values():
        for pill in fromstring(light.badges) if light.badges else ():
            if pill.get("class") in ("ww-pill ww-steps", "ww-pill ww-count"):
                place = [float(pill[0].get(side)) for side in ("x", "y", "width", "height")]
                rect = layout.rects[ends[0]]._make(place)
                assert not any(rect.is_near(layout.rects[id], 0) for id in ends)


@seeded(40)
@given(plan=plans_with_a_subgraph(), step=st.integers(0, 2))
def test_a_limit_is_told_with_the_steps_that_it_counted(plan, step):
    run = observe(build(plan, kit), {"log": ["input"]}, max_steps=3)
    fork = (
        run.fork(min(step, sum(each.applied for each in run.history) - 1), {"last": "x"})
        if run.history[0].applied
        else run
    )
    for each in (run, fork):
        told = describe_result(each).detail
        if each.outcome == "step_limit":
            start = re.search(r"fork after step (\d+)", told)
            counted = each
            for name in re.findall(r"subgraph '(.*)'", told):
                inner = (task.inner for task in each.history[-1].tasks if task.node == name)
                counted = next(one for one in inner if one.outcome == "step_limit")
            assert len(counted.steps) - (int(start[1]) if start else 0) == 3


def check_no_badge_covers_a_name(highlights, layout):
    picture, names = fromstring(bare_svg(layout)), []
    for text in picture.iterfind(".//{*}g[@data-node]/{*}text"):
        width = text_width(text.text, 14)
        names.append(Rect(float(text.get("x")) - width / 2, float(text.get("y")) - 10, width, 10))
    for text in picture.iterfind(".//{*}text[@class='ww-title']"):
        width = text_width(text.text, 12)
        names.append(Rect(float(text.get("x")), float(text.get("y")) - 10, width, 10))
    assert names
    for light in highlights.values():
        for pill in fromstring(light.badges) if light.badges else ():
            rect = Rect(*(float(pill[0].get(side)) for side in Rect._fields))
            assert not any(rect.is_near(name, 0) for name in names), pill[1].text


class StateWithSlider(State):
    entries: int


def behind_a_slider(graph):
    """A generated graph decides by the length of its log. Here a number sets that length."""
    builder = StateGraph(StateWithSlider).add_node("a", graph)
    builder.add_node("fill", lambda state: {"log": ["input"] * state["entries"]})
    return builder.add_edge(START, "fill").add_edge("fill", "a").add_edge("a", END).compile()


def recorded_path(run):
    return tuple(
        tuple(sorted((task.node, task.inner and recorded_path(task.inner)) for task in step.tasks))
        for step in run.steps
    )


def recorded_route(graph, entries, max_steps):
    """All runs that reach the step limit count as one route."""
    run = graph.run({"entries": entries}, max_steps=max_steps)
    return run.outcome, run.outcome != "step_limit" and recorded_path(run)


def bands_in(labels):
    ends = [list(map(int, label.split(" – "))) for label in labels]
    return [range(band[0], band[-1] + 1) for band in ends]


@seeded(20)
@given(plan=plans_with_a_subgraph())
def test_the_map_agrees_with_the_record_of_every_run(plan):
    graph = behind_a_slider(build(plan, kit))
    explorer = explore(graph, {"entries": 3}, max_steps=4, controls=MAP_CONTROLS, show="map")
    session = explorer.session
    with patch.object(map_requests, "MAP_SECONDS", 3600):  # A busy machine must not cause a sample.
        session.handle_request({"do": "map", "rows": "entries", "columns": "max_steps"})
    table = session.widget.map
    rows, columns = map(bands_in, table["labels"])
    pairs = list(product(*MAP_CONTROLS.values()))
    cell_of = {
        pair: [row, column]
        for (row, entries), (column, limits) in product(enumerate(rows), enumerate(columns))
        for pair in product(entries, limits)
    }
    assert (sorted(cell_of), table["isComplete"]) == (pairs, True)
    assert session.widget.cell == cell_of[3, 4]

    # Two pairs of inputs have the same route on the map if, and only if, their records agree.
    shown = [table["cells"][row][column] for row, column in map(cell_of.get, pairs)]
    recorded = [recorded_route(graph, *pair) for pair in pairs]
    assert list(map(shown.index, shown)) == list(map(recorded.index, recorded))

    session.handle_request({"do": "pick", "cell": cell_of[5, 5]})
    outcome, path = recorded[-1]
    assert (session.widget.cell, explorer.run.outcome) == (cell_of[5, 5], outcome)
    assert path in (False, recorded_path(explorer.run))
    explorer.close()
