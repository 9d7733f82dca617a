"""The record of a long list shows its true value after every step, however the list changed."""

import json
import operator
from typing import Annotated, TypedDict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver

from kit import END, START, diagnose, load_run, observe
from kit.record.stored import restore
from tests.conformance.engines import ENGINES

LONG = list(range(40))
REDUCERS = {
    "add": operator.add,
    "prepend": lambda old, new: new + old,
    "window": lambda old, new: (old + new)[-43:],
    "sort": lambda old, new: sorted(old + new),
}


def writing(engine, reducer, writes, **options):
    """A graph with one step for each pair of writes. A write of None is a node that is left out."""
    builder = engine.StateGraph(TypedDict("State", {"items": Annotated[list, reducer]}))
    before = [START]
    for number, pair in enumerate(writes):
        step = {f"n{number}{at}": new for at, new in enumerate(pair) if new is not None}
        for name, new in step.items():
            builder.add_node(name, lambda state, new=new: {"items": list(new)})
            builder.add_edge(before[0], name)
        before = list(step)
    return builder.add_edge(before[0], END).compile(**options)


def lists_in(run):
    stored = [restore(state)["items"] for state in list(run.stored_states())]
    assert [state["items"] for state in list(run.replay())] == stored
    return stored


WRITE = st.lists(st.integers(0, 60), max_size=2)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", REDUCERS)
@settings(max_examples=10, derandomize=True, database=None, deadline=None)
@given(writes=st.lists(st.tuples(WRITE, st.none() | WRITE), min_size=1, max_size=5))
def test_each_step_shows_what_the_reducer_made(engine, name, writes):
    reducer, expected = REDUCERS[name], [LONG]
    for first, second in writes:
        expected.append(reducer(reducer(expected[-1], first), second or []))
    run = observe(writing(ENGINES[engine], reducer, writes), {"items": LONG})
    assert lists_in(run) == expected
    assert run.state == {"items": expected[-1]}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_fork_that_sets_a_longer_list_shows_that_list(engine):
    options = {"checkpointer": InMemorySaver()} if engine == "langgraph" else {}
    graph = writing(ENGINES[engine], operator.add, [([1], None), ([2], None)], **options)
    run, other = observe(graph, {"items": LONG}), [7] * 41
    fork = run.fork(1, {"items": other})
    assert lists_in(fork) == [LONG, other, [*other, 2]]
    assert list(diagnose(fork)) == []
    assert lists_in(run) == [LONG, [*LONG, 1], [*LONG, 1, 2]]


def test_a_message_that_replaces_an_old_one_is_shown_beside_a_new_one():
    kit = ENGINES["kit"]
    chat = [{"role": "user", "content": "old", "id": str(number)} for number in LONG]
    edited, new = chat[0] | {"content": "edited"}, chat[0] | {"id": "new"}
    for writes in [([edited, new], None), ([edited], [new])]:
        run = writing(kit, kit.add_messages, [writes]).run({"items": chat})
        assert lists_in(run)[-1] == [edited, *chat[1:], new]


def test_a_saved_run_keeps_the_added_items_and_refuses_them_for_another_value(tmp_path):
    run = writing(ENGINES["kit"], operator.add, [([1], None)]).run({"items": LONG})
    run.save(file := tmp_path / "run.json")
    assert lists_in(load_run(file)) == [LONG, [*LONG, 1]]
    document = json.loads(file.read_text())
    document["run"]["history"][0]["changes"]["items"] = 5
    file.write_text(json.dumps(document))
    with pytest.raises(ValueError, match="it adds to 'items', which is not a list"):
        load_run(file)
