import sys
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

import pytest
from pydantic import BaseModel, ConfigDict

from kit.engine.messages import Message
from kit.record.snapshot import is_same, snapshot
from tests.engine.graphs import compiled


@dataclass(frozen=True, slots=True)
class Frozen:
    items: object


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")
    items: object = None

    @cached_property
    def size(self):
        return len(self.items)


@pytest.mark.parametrize(
    "around",
    [
        lambda items: [items],
        lambda items: (items,),
        lambda items: {"key": items},
        lambda items: deque([items]),
        lambda items: OrderedDict(key=items),
        lambda items: defaultdict(list, key=items),
        lambda items: Message(content=items),
        lambda items: Model(items=items),
        lambda items: Model(undeclared=items),
        namedtuple("Named", "items"),
        Frozen,
    ],
)
def test_a_copy_keeps_its_type_and_is_out_of_reach(around):
    items = [1]
    original = around(items)
    copy = snapshot(original)
    items.append(2)
    assert type(copy) is type(original)
    assert copy == around([1]) != original


@pytest.mark.parametrize("original", [{1}, bytearray(b"1"), Counter("a")])
def test_flat_containers_are_copied(original):
    assert snapshot(original) == original
    assert snapshot(original) is not original


class ReadOnly(dict):
    def __setitem__(self, key, value):
        raise TypeError("read-only")


@dataclass
class Client:
    address: str

    def __copy__(self):
        raise TypeError("one is enough")


@pytest.mark.parametrize("value", [SimpleNamespace(), Frozen, ReadOnly(key=[]), Client("here")])
def test_what_cannot_be_copied_passes_through(value):
    assert snapshot([value])[0] is value


def test_shared_parts_and_cycles_keep_their_shape():
    shared = []
    ring = (Frozen(shared), shared)
    shared.append(ring)
    frozen, copied = snapshot(ring)
    assert frozen.items is copied is not shared
    assert copied[0][1] is copied


def test_reading_a_cached_property_is_no_change_to_the_state():
    graph = compiled("START a", state=Model, a=lambda state: {"items": state.size})
    assert graph.run({"items": [1]}).steps[0].tasks[0].notes == ()


@pytest.mark.parametrize(
    "around",
    [
        lambda inner: [inner],
        lambda inner: {"key": inner},
        lambda inner: Model(items=inner),
        Frozen,
    ],
)
def test_a_value_can_be_nested_nearly_as_deep_as_the_recursion_limit(around):
    deep = innermost = [1]
    for _ in range(sys.getrecursionlimit() * 3 // 4):
        deep = around(deep)
    run = compiled("START a", a=lambda state: {"x": deep}).run({})
    assert run.outcome == "finished"
    assert is_same(run.state["x"], deep)
    innermost.append(2)
    assert not is_same(run.state["x"], deep)


def test_a_value_nested_too_deep_to_copy_fails_the_run_that_wrote_it():
    deep = []
    for _ in range(5000):
        deep = [deep]
    run = compiled("START a", a=lambda state: {"x": deep}).run({})
    assert (run.outcome, type(run.error), run.state) == ("failed", RecursionError, {"log": []})
