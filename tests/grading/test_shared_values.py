"""A graph passes only if another run cannot change its result."""

from typing import TypedDict

import pytest

from kit import START, Send, StateGraph
from kit.grading.cases import Failure
from kit.grading.shared_values import require_separate_runs


class State(TypedDict):
    number: int
    double: int


def check_doubling(read_number):
    shared = {}

    def hand_out(state):
        shared.update(state)
        return [Send("work", state)]

    builder = StateGraph(State)
    builder.add_node("work", lambda payload: {"double": 2 * read_number(payload, shared)})
    builder.add_conditional_edges(START, hand_out, ["work"])
    graph = builder.compile()
    assert graph.invoke({"number": 1})["double"] == 2
    require_separate_runs(graph, {"number": 1}, {"double": 2}, other={"number": 5}, cause="Mixed.")


def test_a_worker_that_reads_its_payload_passes():
    check_doubling(lambda payload, shared: payload["number"])


def test_a_worker_that_reads_a_shared_variable_fails_with_the_value_of_the_other_run():
    with pytest.raises(Failure) as caught:
        check_doubling(lambda payload, shared: shared["number"])

    assert caught.value.cause == "Mixed."
    assert caught.value.evidence.facts == {"Expected double": "2", "Your double": "10"}
