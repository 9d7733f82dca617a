"""`duplicated_items` for the workers of a Send, and for a reducer of the user's own."""

import operator
from typing import Annotated, TypedDict

import pytest

from kit import diagnose, observe
from tests.diagnosis.graphs import wire


class Trip(TypedDict, total=False):
    cities: Annotated[list, operator.add]
    visits: Annotated[list, operator.add]


def trip(on, visit, payload=lambda state, city: {"city": city}):
    def send(state):
        return [on.Send("visit", payload(state, city)) for city in state["cities"]]

    routers = [("plan", send, ["visit"])]
    return wire("START>plan visit>END", routers=routers, schema=Trip, on=on, visit=visit)


def test_workers_that_return_the_item_that_they_were_sent(on, ids):
    graph = trip(on, lambda job: {"cities": [job["city"]]})
    assert ids(graph, {"cities": ["Oslo", "Lima"]}) == ["duplicated_items.workers at visit"]


@pytest.mark.parametrize(
    "visit",
    [
        lambda job: {"visits": [job["city"]]},  # A log of visits has those of an earlier trip.
        lambda job: {"cities": [f"Near {job['city']}"]},
        lambda job: {"cities": ["Oslo"]},
    ],
)
def test_workers_that_rightly_add_an_item(on, ids, visit):
    assert ids(trip(on, visit), {"cities": ["Oslo", "Lima"], "visits": ["Oslo", "Lima"]}) == []


def test_a_subgraph_worker_that_is_sent_the_whole_state(on, ids):
    inner = wire("START>a a>END", schema=Trip, on=on)
    graph = trip(on, inner, lambda state, city: state)
    assert ids(graph, {"cities": ["Oslo", "Lima"]}) == ["duplicated_items.subgraph at visit"]


def test_add_messages_is_not_advised_in_place_of_a_reducer_of_the_users_own(on):
    def append_or_reset(old, new):
        return new["reset"] if isinstance(new, dict) else old + new

    class Chat(TypedDict):
        log: Annotated[list, append_or_reset]

    inner = wire("START>a a>END", schema=Chat, on=on, a=lambda state: {"log": [("ai", "b")]})
    outer = wire("START>inner inner>END", schema=Chat, on=on, inner=inner)
    [finding] = diagnose(observe(outer, {"log": [("user", "a")]}))
    assert finding.code == "duplicated_items"
    assert "add_messages" not in finding.message
