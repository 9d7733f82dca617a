import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pygraphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import END, START, StateGraph, draw
from kit.examples import pipeline
from kit.examples.refund import graph as refund
from kit.view.picture.geometry import Rect
from tests.view.graphs import (
    HOSTILE,
    Count,
    chain,
    everything,
    loop,
    nothing,
    pausing,
    self_loop,
    undeclared,
)


def having(svg, name):
    return [each for each in fromstring(svg).iter() if name in each.get("class", "").split()]


def nodes(svg, name):
    return {each.get("data-node") for each in having(svg, name)} - {None}


def edges(svg, name):
    found = [each for each in having(svg, name) if "data-source" in each.attrib]
    return [(each.get("data-source"), each.get("data-target")) for each in found]


def pills(svg, node):
    groups = [each for each in fromstring(svg).iter() if each.get("data-for") == node]
    return [text for group in groups for text in group.itertext()]


def test_a_graph_has_nothing_lit_and_a_run_has_its_path():
    assert having(draw(refund).svg, "ww-lit") == []
    svg = draw(refund.run({"amount": 200, "paid": True})).svg
    assert nodes(svg, "ww-lit") == {START, "route", "review", END}
    assert edges(svg, "ww-lit") == [(START, "route"), ("route", "review"), ("review", END)]


def test_an_edge_between_two_visited_nodes_is_not_lit_unless_it_was_taken():
    svg = draw(refund.run({"amount": 200, "paid": True, "approval": True})).svg
    assert {"route", "finish"} < nodes(svg, "ww-lit")
    assert ("route", "finish") not in edges(svg, "ww-lit")


def test_of_two_edges_to_one_node_only_the_one_taken_is_lit():
    builder = StateGraph(Count).add_node("a", nothing).add_edge("a", END)
    builder.add_conditional_edges(START, lambda state: "no", {"yes": "a", "no": "a"})
    lit = having(draw(builder.compile().run({})).svg, "ww-lit")
    assert ["".join(e.itertext()) for e in lit if e.get("data-source") == START] == ["no"]


@pytest.mark.parametrize(
    ("goal", "expected"), [(1, ["1"]), (3, ["1, 3, 5", "×3"]), (9, ["1 … 17", "×9"])]
)
def test_a_node_shows_its_steps_and_its_count(goal, expected):
    assert pills(draw(loop().run({"goal": goal})).svg, "work") == expected


def test_it_marks_where_a_run_stopped():
    limited = draw(refund.run({"amount": 200, "paid": True}, max_steps=1)).svg
    assert nodes(limited, "ww-lit") == {START, "route"}
    assert pills(limited, "review") == ["step limit"]
    failed = draw(loop().run({"goal": 7})).svg
    assert pills(failed, "work") == ["1", "failed"]
    assert edges(failed, "ww-lit") == [(START, "work")]
    assert pills(draw(pausing().run({})).svg, "ask") == ["1", "paused"]


def test_a_stop_inside_a_subgraph_is_marked_on_the_node_and_on_its_box():
    svg = draw(chain(["outer"], action=pausing()).run({})).svg
    assert nodes(svg, "ww-paused") == {"outer", "outer/ask"}


def test_every_kind_of_part_has_its_own_sign_and_is_in_the_legend():
    svg = draw(everything().run({"topics": ["a", "b"]})).svg
    assert edges(svg, "ww-command") == [("plan", "split"), ("plan", "audit")]
    assert edges(svg, "ww-send") == edges(svg, "ww-conditional") == [("split", "read")]
    assert edges(svg, "ww-barrier") == [("read", "join"), ("polish", "join")]
    assert (nodes(svg, "ww-worker"), nodes(svg, "ww-deferred")) == ({"read"}, {"audit"})
    assert nodes(svg, "ww-box") == {"polish"}
    assert (pills(svg, "read"), pills(svg, "polish/trim")) == (["3", "×2"], ["3.2"])
    keys = ["always", "router", "Command", "waits for all", "Send", "workers", "deferred"]
    assert [key.text for key in having(svg, "ww-key")] == keys
    assert having(draw(chain(["a"])).svg, "ww-key") == []


def test_workflow_blocks_are_boxes_in_every_format():
    picture = draw(pipeline.build())
    assert "Parallel: research" in [title.text for title in having(picture.svg, "ww-title")]
    assert 'label="Parallel: research"' in picture.dot
    assert '["Parallel#58; research"]' in picture.mermaid
    assert picture.mermaid == pipeline.build().get_graph().draw_mermaid()


def test_an_undeclared_destination_is_drawn_once_a_run_takes_it():
    assert ("pick", "high") not in edges(draw(undeclared()).svg, "ww-edge")
    assert ("pick", "high") in edges(draw(undeclared().run({"goal": 9})).svg, "ww-lit")


def test_mermaid_reads_by_the_names_and_keeps_like_ones_apart():
    lines = [
        line.strip() for line in draw(chain(["save_it", "save it", "_x_"])).mermaid.split("\n")
    ]
    assert {'n_save_it["save_it"]', "n_save_it --> n_save_it_2", 'n__x_["#95;x#95;"]'} < set(lines)


def test_any_name_stays_text_in_svg_and_dot():
    picture = draw(chain(HOSTILE))
    assert set(HOSTILE) < set(fromstring(picture.svg).itertext())
    drawn = pygraphviz.AGraph(string=picture.dot).draw(format="svg", prog="dot")
    assert set(HOSTILE) < set(fromstring(drawn).itertext())


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.data())
def test_any_wiring_is_drawn_with_exactly_the_recorded_edges_lit(data):
    name = st.text(st.characters(exclude_characters=":|/"), max_size=5)
    names = data.draw(st.lists(name, min_size=1, max_size=6, unique=True))
    targets = st.lists(st.sampled_from([*names, END]), max_size=3, unique=True)
    builder = StateGraph(Count).add_edge(START, names[0])
    for each in names:
        builder.add_node(each, chain(["inner"]) if data.draw(st.booleans()) else nothing)
        if ways := data.draw(targets):
            declared = dict(zip(ways[::-1], ways, strict=True))
            builder.add_conditional_edges(each, lambda _, way=ways[0]: way, declared)
    run = builder.compile().run({}, max_steps=4)
    lit = [edge for edge in edges(draw(run).svg, "ww-lit") if "/" not in edge[0]]
    assert len(lit) == len({edge for step in run.history for edge in step.edges})


@pytest.mark.parametrize(
    ("name", "form"), [("图.SVG", "svg"), ("a.dot", "dot"), ("a.mmd", "mermaid")]
)
def test_save_writes_the_format_that_the_name_ends_with(tmp_path, name, form):
    picture = draw(chain(["审批"]))
    picture.save(tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").strip() == getattr(picture, form).strip()


def test_wrong_calls_say_what_to_do(tmp_path):
    with pytest.raises(ValueError, match=r"'a.png'. End it with '.svg', '.dot' or '.mmd'"):
        draw(refund).save(tmp_path / "a.png")
    with pytest.raises(TypeError, match=r"not a StateGraph. Pass builder.compile\(\)"):
        draw(StateGraph(Count))


def test_a_graph_that_is_too_large_gets_a_note_and_still_exports():
    picture = draw(chain([f"node{number}" for number in range(151)]))
    with pytest.raises(ValueError, match="has 151 nodes and 152 edges, and a picture holds at"):
        picture.svg  # noqa: B018
    assert "has 151 nodes" in picture._repr_svg_()
    assert "node150" in picture.dot


def test_a_saved_picture_is_small_and_has_plain_colours():
    svg = draw(refund.run({"amount": 200, "paid": True})).svg
    assert len(svg) < 6000
    assert "var(" not in svg


def test_a_first_picture_prints_nothing():
    code = "import kit, kit.examples.refund as r; kit.draw(r.graph).svg; kit.explore(r.graph)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""


@pytest.mark.parametrize("goal", [2, 3, 12])
def test_the_badges_of_a_self_loop_leave_start_and_end_free(goal):
    svg = draw(self_loop().run({"goal": goal})).svg
    ends, pills = (
        [Rect(*(float(each[0].get(side)) for side in Rect._fields)) for each in having(svg, name)]
        for name in ("ww-terminal", "ww-pill")
    )
    assert [pill.is_near(end) for pill in pills for end in ends] == [False] * 4


@pytest.mark.parametrize("before", [None, "prepare"])
@pytest.mark.parametrize("max_steps", [3, 4, 11, 25])
def test_the_badges_of_a_self_loop_leave_every_arrowhead_free(max_steps, before):
    svg = draw(self_loop(before).run({"goal": 12}, max_steps=max_steps)).svg
    arrows = [each for each in having(svg, "ww-edge") if "data-source" in each.attrib]
    corners = [
        Rect(*map(float, corner.split(",")), 0, 0)
        for arrow in arrows
        for corner in arrow[1].get("d").strip("MZ").split()
    ]
    assert len(corners) == (12 if before else 9)
    for pill in having(svg, "ww-pill"):
        place = Rect(*(float(pill[0].get(side)) for side in Rect._fields))
        assert not any(place.is_near(corner, 0) for corner in corners)


def test_long_names_that_differ_at_the_end_stay_different():
    builder = StateGraph(refund.program.state_class.cls)
    for hook in ("before_agent", "before_model"):
        builder.add_node(f"ToolCallLimitMiddleware.{hook}", lambda state: None)
        builder.add_edge(START, f"ToolCallLimitMiddleware.{hook}")
    text = "".join(fromstring(draw(builder.compile()).svg).itertext())
    assert "ToolCallLimitM….before_agent" in text
    assert "ToolCallLimitM….before_model" in text
