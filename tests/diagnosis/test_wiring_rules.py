from typing import Literal

import pytest

from kit import END, START, Command, Send, StateGraph, diagnose
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import State, codes, count, found, until, wire


def test_unreachable_node():
    assert found(wire("START>a a>END b>END")) == [
        (
            "unreachable_node",
            "b",
            "No path leads from START to 'b', so it never runs. Add an edge to it, or declare it "
            "as a destination of the node or router that should choose it.",
        )
    ]
    assert found(wire("START>a a>b b>END")) == []


def test_a_router_with_undeclared_destinations_might_reach_any_node():
    assert found(wire("START>a b>END", routers=[("a", lambda state: END)])) == []
    declared = wire("START>a b>END", routers=[("a", lambda state: END, [END])])
    assert codes(declared) == ["unreachable_node"]


def test_a_run_shows_a_command_that_nobody_declared():
    graph = wire("START>a b>END", a=lambda state: Command(goto="b"))
    assert codes(graph) == ["unreachable_node", "dead_end"]
    assert found(graph.run({})) == []


def test_a_run_shows_a_send_beyond_the_path_map():
    graph = wire("START>a b>END", routers=[("a", lambda state: Send("b", {}), [END])])
    assert found(graph.run({})) == []


def test_dead_end():
    assert found(wire("START>a")) == [
        (
            "dead_end",
            "a",
            "No edge leaves 'a', so its branch stops there with no error. Add an edge to the next "
            "node. If it should be the last node, write add_edge('a', END).",
        )
    ]
    assert found(wire("START>a a>END")) == []


def test_loop_without_exit():
    assert found(wire("START>a a>b b>a")) == [
        (
            "loop_without_exit",
            "a",
            "No edge leaves the loop of 'a' and 'b', so it runs until the step limit. Give one of "
            "its nodes a router that can choose END.",
        )
    ]
    assert found(wire("START>a a>b", a=count, routers=[("b", until(2, "a"), ["a", END])])) == []
    assert found(wire("START>a a>b", a=count, routers=[("b", until(2, "a"))])) == []


def test_a_static_edge_to_end_is_no_way_out_of_a_loop():
    assert found(wire("START>a a>b b>a,END")) == [
        (
            "loop_without_exit",
            "a",
            "The loop of 'a' and 'b' has only static edges. A static edge is always followed, so "
            "the loop runs until the step limit. Replace the edge that goes back with a router "
            "that can choose END.",
        )
    ]


def test_two_ways_out():
    router = ("a", lambda state: "c", ["b", "c"])
    assert found(wire("START>a a>b b>END c>END", routers=[router])) == [
        (
            "two_ways_out",
            "a",
            "'a' has a static edge to 'b' and also a router. The static edge is always followed, "
            "whatever the router chooses. Remove the static edge, so that only the router chooses "
            "the next node.",
        )
    ]
    assert found(wire("START>a b>END c>END", routers=[router])) == []


def test_two_ways_out_with_a_command():
    def declared(state) -> Command[Literal["c"]]:
        return Command(goto="c")

    def only_writes(state) -> Command:
        return Command(update={"count": 1})

    edges = "START>a a>b b>END c>END"
    assert codes(wire(edges, a=declared)) == ["two_ways_out"]
    assert codes(wire(edges, a=lambda state: Command(goto="c")).run({})) == ["two_ways_out"]
    assert codes(wire("START>a a>b b>END", a=only_writes).run({})) == []
    lost = wire("START>a a>b b>END", a=lambda state: Command(goto="c")).run({})
    assert codes(lost) == ["unknown_destination"]


def test_a_finding_in_a_subgraph_says_where_it_is():
    (finding,) = diagnose(wire("START>outer outer>END", outer=wire("START>a")))
    assert (finding.code, finding.node, finding.within) == ("dead_end", "a", ("outer",))
    assert str(finding).startswith("dead_end at outer/a: No edge leaves 'a'")


def test_the_result_of_invoke_is_refused_with_the_fix():
    with pytest.raises(TypeError, match=r"not a dict. Pass builder.compile\(\) or graph.run"):
        diagnose(wire("START>a").invoke({"count": 1}))


def test_agents_that_can_hand_off_to_each_other_are_no_closed_loop():
    langgraph = ENGINES["langgraph"]
    agent = wire("START>reply reply>END", on=langgraph)
    builder = langgraph.StateGraph(State).add_edge(START, "flights")
    builder.add_node("flights", agent, destinations=("hotels",))
    builder.add_node("hotels", lambda state: agent.invoke(state), destinations=("flights",))
    assert codes(builder.compile()) == []


def test_nodes_that_always_go_to_each_other_are_a_closed_loop():
    builder = StateGraph(State).add_edge(START, "a")
    builder.add_node("a", lambda state: Command(goto="b"), destinations=("b",))
    builder.add_node("b", lambda state: Command(goto="a"), destinations=("a",))
    assert codes(builder.compile()) == ["loop_without_exit"]
