"""The table of rules in docs/engine.md, row by row, on both engines."""

import asyncio
import operator
import threading
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

import pytest
from pydantic import BaseModel

from kit import END, START
from tests.engine.graphs import compiled, fails, routed, wired

GO = {"x": 0}


def log_of(graph):
    return graph.invoke(GO)["log"]


def test_a_step_runs_on_the_state_from_before_it(on):
    def sees(state):
        return {"log": [state["x"]]}

    graph = compiled("START a", "START b c", on=on, a=lambda state: {"x": 1}, b=sees, c=sees)
    assert log_of(graph) == [0, 1]


def test_k_steps_need_a_recursion_limit_of_one_more(on):
    graph = compiled("START a b c", on=on)
    assert graph.invoke(GO, {"recursion_limit": 4})["log"] == ["a", "b", "c"]
    with pytest.raises(on.GraphRecursionError, match="Recursion limit of 3 reached"):
        graph.invoke(GO, {"recursion_limit": 3})


def test_writes_apply_by_name_and_then_in_the_order_sent(on):
    others_ran = threading.Event()

    def first_by_name(state):
        assert others_ran.wait(5)
        return {"log": ["B"]}

    def worker(number):
        if number == 0:
            others_ran.set()
        return {"log": [number]}

    builder = wired("START c2", "START c10", "START B", on=on, B=first_by_name, A=worker)
    builder.add_conditional_edges(START, lambda s: [on.Send("A", n) for n in range(11, -1, -1)])
    assert log_of(builder.compile()) == ["B", "c10", "c2", *range(11, -1, -1)]


def test_parallel_nodes_overlap(on):
    both = threading.Barrier(2, timeout=5)

    def meets(state):
        return {"log": [both.wait()]}

    assert sorted(log_of(compiled("START a", "START b", on=on, a=meets, b=meets))) == [0, 1]


def test_parallel_async_nodes_overlap(on):
    both = asyncio.Barrier(2)

    async def meets(state):
        return {"log": [await asyncio.wait_for(both.wait(), 5)]}

    graph = compiled("START a", "START b", on=on, a=meets, b=meets)
    assert sorted(asyncio.run(graph.ainvoke(GO))["log"]) == [0, 1]


def test_two_writes_to_a_key_with_no_reducer_clash_even_when_equal(on):
    graph = compiled("START a", "START b", on=on, a=lambda s: {"x": 1}, b=lambda s: {"x": 1})
    with pytest.raises(on.InvalidUpdateError, match="'x'"):
        graph.invoke(GO)


def test_a_key_with_a_reducer_starts_empty_and_an_empty_write_does_not_clear_it(on):
    class Totals(TypedDict):
        items: Annotated[list[str], operator.add]
        total: Annotated[int, operator.add]
        names: Annotated[dict, operator.or_]

    graph = compiled("START a", on=on, state=Totals, a=lambda state: {"items": []})
    assert graph.invoke({"items": ["kept"]}) == {"items": ["kept"], "total": 0, "names": {}}


def test_a_node_returns_a_dict_none_or_a_command(on):
    def after(result):
        return compiled("START a", on=on, a=lambda state: result).invoke(GO)

    assert after({"x": 1, "undeclared": 2}) == {"log": [], "x": 1}
    assert after(None) == {"log": [], "x": 0}
    assert after(on.Command(update={"x": 1})) == {"log": [], "x": 1}
    with pytest.raises(on.InvalidUpdateError, match="next_node"):
        after("next_node")


def test_a_router_sees_its_own_nodes_writes_and_not_a_siblings(on):
    seen = []
    builder = wired("START a", "START b", on=on)
    builder.add_conditional_edges("b", lambda state: seen.append(state["log"]) or END)
    builder.compile().invoke({"log": ["before"]})
    assert seen == [["before", "b"]]


@pytest.mark.parametrize(
    ("answer", "then"),
    [("b", ["b"]), (END, []), (["c", "b"], ["b", "c"]), (["b", "b"], ["b"]), ([], [])],
)
def test_a_router_returns_a_name_end_or_a_list(on, answer, then):
    assert log_of(routed(lambda state: answer, on=on)) == ["a", *then]


def test_a_router_that_returns_none_is_an_error(on):
    with pytest.raises(ValueError):
        routed(lambda state: None, on=on).invoke(GO)


@pytest.mark.parametrize("path_map", [{"yes": "b"}, ["b"]])
@pytest.mark.parametrize("answer", ["c", END, None])
def test_a_value_outside_the_path_map_is_a_key_error(on, path_map, answer):
    with pytest.raises(KeyError, match="__end__|returned END" if answer == END else str(answer)):
        routed(lambda state: answer, path_map, on=on).invoke(GO)


def test_a_literal_return_type_acts_as_a_path_map(on):
    def router(state) -> Literal["b"]:
        return state["x"]

    graph = routed(router, on=on)
    assert graph.invoke({"x": "b"})["log"] == ["a", "b"]
    with pytest.raises(KeyError, match="c"):
        graph.invoke({"x": "c"})


def test_a_name_that_is_no_node_stops_the_branch(on):
    assert log_of(routed(lambda state: "typo", on=on)) == ["a"]
    assert log_of(compiled("START a", on=on, a=lambda state: on.Command(goto="typo"))) == []


def test_a_command_annotation_is_checked_and_drawn_but_restricts_nothing(on):
    def a(state) -> on.Command[Literal["b"]]:
        return on.Command(goto="c")

    graph = compiled("START a", "b", "c", on=on, a=a)
    assert ("a", "b") in {(edge.source, edge.target) for edge in graph.get_graph().edges}
    assert log_of(graph) == ["c"]
    with pytest.raises(ValueError, match="b"):
        compiled("START a", "c", on=on, a=a)


def test_a_static_edge_fires_beside_a_router_or_a_goto(on):
    beside_router = wired("START a b", "c", on=on).add_conditional_edges("a", lambda state: "c")
    assert log_of(beside_router.compile()) == ["a", "b", "c"]
    beside_goto = compiled("START a b", "c", on=on, a=lambda state: on.Command(goto="c"))
    assert log_of(beside_goto) == ["b", "c"]


def test_a_join_of_unequal_branches_runs_once_for_each_arrival(on):
    graph = compiled("START a join last", "START b c join", on=on)
    assert log_of(graph) == ["a", "b", "c", "join", "join", "last", "last"]


def test_a_barrier_waits_for_all_and_then_rearms(on):
    builder = wired("START fan a", "fan b c", "join", on=on).add_edge(["a", "c"], "join")
    builder.add_conditional_edges("join", lambda state: "fan" if len(state["log"]) < 6 else END)
    assert log_of(builder.compile()) == ["fan", "a", "b", "c", "join"] * 2


def test_a_barrier_with_a_skipped_source_never_opens(on):
    builder = wired("START a", "b", "join", on=on).add_edge(["a", "b"], "join")
    assert log_of(builder.compile()) == ["a"]


def test_a_deferred_node_runs_once_when_no_other_is_due(on):
    graph = compiled("START a join", "START b c d join", on=on, defer="join")
    assert log_of(graph) == ["a", "b", "c", "d", "join"]


def test_waiting_sends_do_not_hold_a_deferred_node_back(on):
    builder = wired("START a join", "worker", on=on, defer="join")
    builder.add_conditional_edges("a", lambda state: [on.Send("worker", {})])
    assert log_of(builder.compile()) == ["a", "join", "worker"]


def test_a_worker_sees_only_its_payload(on):
    graph = routed(lambda state: [on.Send("b", {"doc": 1})], on=on, b=lambda job: {"log": [job]})
    assert log_of(graph) == ["a", {"doc": 1}]


def test_a_subgraph_is_one_step_and_writes_back_its_whole_state(on):
    graph = compiled("START a sub", on=on, sub=compiled("START i j", on=on))
    assert graph.invoke(GO, {"recursion_limit": 3})["log"] == ["a", "a", "i", "j"]
    with pytest.raises(on.GraphRecursionError):
        compiled("START sub", on=on, sub=compiled("START i j k", on=on)).invoke(
            GO, {"recursion_limit": 3}
        )


def test_when_a_node_raises_none_of_that_steps_writes_is_applied(on):
    states = []
    graph = compiled("START a b", "a c", on=on, c=fails)
    with pytest.raises(ZeroDivisionError):
        states.extend(graph.stream(GO, stream_mode="values"))
    assert states[-1]["log"] == ["a"]


def test_invoke_returns_the_state_with_the_interrupt(on):
    result = compiled("START a b c", on=on, b=lambda state: on.interrupt("Go on?")).invoke(GO)
    assert [question.value for question in result.pop("__interrupt__")] == ["Go on?"]
    assert result == {"log": ["a"], "x": 0}


def test_setting_a_key_in_place_is_lost_and_a_change_inside_a_value_leaks(on):
    def careless(state):
        state["x"] = 1
        state["log"].append("leaked")

    assert compiled("START a", on=on, a=careless).invoke(GO) == {"log": ["leaked"], "x": 0}


class Model(BaseModel):
    x: int
    y: int = 1
    z: int = 2


@dataclass
class Data:
    x: int
    y: int = 1
    z: int = 2


@pytest.mark.parametrize("schema", [Model, Data])
def test_the_result_of_invoke_has_no_defaults(on, schema):
    graph = compiled("START a", on=on, state=schema, a=lambda state: {"y": state.z})
    assert graph.invoke(GO) == {"x": 0, "y": 2}


def test_compile_refuses_no_entry_and_unknown_nodes(on):
    with pytest.raises(ValueError, match="entry"):
        wired("a b", on=on).compile()
    with pytest.raises(ValueError, match="typo"):
        wired("START a", on=on).add_edge("a", "typo").compile()
    with pytest.raises(ValueError, match="typo"):
        routed(lambda state: "b", {"b": "typo"}, on=on)
