"""Graphs that are slow to lay out, and a computer that has no Graphviz."""

import signal
import sys
import threading
from time import monotonic

import psutil
import pytest

from kit import END, START, StateGraph, draw, explore
from kit.diagram.outline import outline_of
from kit.view.picture import layout
from kit.view.picture.placing import NoPicture, place
from tests.view.graphs import Count, chain, nothing


@pytest.fixture(autouse=True)
def nothing_known_and_a_patient_limit(monkeypatch):
    monkeypatch.setattr(layout, "MOST_SECONDS", 30)  # A busy machine must not cause a note.
    layout._known_layouts.cache_clear()
    yield
    layout._known_layouts.cache_clear()


@pytest.fixture
def sources(monkeypatch):
    """Each DOT text that is sent to Graphviz."""
    sent = []
    monkeypatch.setattr(layout, "place", lambda dot, end: sent.append(dot) or place(dot, end))
    return sent


def returning_chain(length):
    names = [f"node{number}" for number in range(length)]
    builder = StateGraph(Count).add_edge(START, names[0])
    for name, after in zip(names, [*names[1:], END], strict=True):
        builder.add_node(name, nothing)
        builder.add_conditional_edges(name, lambda state: "on", {"on": after, "back": names[0]})
    return builder.compile()


@pytest.mark.slow
@pytest.mark.parametrize(("length", "is_straight"), [(25, False), (75, True), (140, True)])
def test_many_long_edges_are_drawn_straight(sources, length, is_straight):
    svg = draw(returning_chain(length)).svg
    assert svg.count(">back<") == length
    assert ("splines=line" in sources[-1]) == is_straight


@pytest.mark.slow
def test_straight_edges_stay_if_there_is_no_time_for_curves(monkeypatch):
    monkeypatch.setattr(
        layout, "place", lambda dot, end: place(dot, end if "splines=line" in dot else 0)
    )
    assert ">node24<" in draw(returning_chain(25)).svg


def test_a_layout_that_runs_out_of_time_becomes_a_note_and_is_tried_once(monkeypatch, sources):
    monkeypatch.setattr(layout, "MOST_SECONDS", 0.01)
    picture = draw(returning_chain(75))
    assert "This graph takes too long to lay out." in picture._repr_svg_()
    with pytest.raises(ValueError, match="Draw a part of it"):
        picture.svg  # noqa: B018
    assert len(sources) == 1


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_the_keyboard_stops_a_layout_and_leaves_no_process():
    outline, others = outline_of(returning_chain(140).wiring), psutil.Process().children()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's & turns it off.
    threading.Timer(1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            layout._layout(outline, "TB", monotonic() + 30, straight=False)
    finally:
        signal.signal(signal.SIGINT, before)
    left = [child for child in psutil.Process().children() if child not in others]
    for child in left:
        child.wait(timeout=10)  # It raises if the child still runs.


def test_a_failure_of_graphviz_is_a_note():
    with pytest.raises(NoPicture, match="could not be laid out"):
        place("this is not DOT", monotonic() + 30)


def test_without_pygraphviz_a_picture_is_a_note_and_the_explorer_works(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    graph = chain(["only"])
    assert "pygraphviz is not installed" in draw(graph)._repr_svg_()
    page_data = explore(graph, {"goal": 1}).session.widget.page_data
    assert "pygraphviz is not installed" in page_data["note"]
    assert page_data["result"]["path"] == "only"
