"""Whatever is stored comes back as it was, and the versions of a long value share their parts."""

from copy import deepcopy
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from kit.record.stored import peek, restore, store

QUICK = settings(max_examples=60, derandomize=True, database=None, deadline=None)
BUILD = {
    "list": lambda numbers: [{"n": number} for number in numbers],
    "tuple": lambda numbers: tuple([number] for number in numbers),
    "dict": lambda numbers: {number: [place] for place, number in enumerate(numbers)},
    "set": set,
    "str": lambda numbers: "".join(f"{number:30}" for number in numbers),
}
# Each edit replaces a slice of the numbers, so a value can grow, shrink or change anywhere.
PLACE = st.integers(0, 60)
EDITS = st.lists(st.tuples(PLACE, PLACE, st.lists(st.integers(0, 99), max_size=4)), max_size=6)


@pytest.mark.parametrize("kind", BUILD)
@QUICK
@given(size=st.integers(28, 45), edits=EDITS)
def test_every_version_comes_back_after_later_ones_are_stored(kind, size, edits):
    numbers, versions, stored = list(range(size)), [], None
    for start, end, new in [(0, 0, []), *edits]:
        numbers[start:end] = new
        stored = store(BUILD[kind](numbers), stored)
        versions.append((stored, BUILD[kind](numbers)))
    for stored, value in versions:
        assert type(peek(stored)) is type(value)
        assert peek(stored) == value
        assert kind == "set" or list(peek(stored)) == list(value)


@QUICK
@given(size=st.integers(1, 60))
def test_changing_the_original_or_a_restored_copy_leaves_the_record_as_it_was(size):
    value = BUILD["list"](range(size))
    expected, stored = deepcopy(value), store(value)
    for changed in [value, restore({"v": stored})["v"]]:
        changed[0]["n"] = "changed"
        changed.append("more")
    assert peek(stored) == expected


@pytest.mark.parametrize("kind", BUILD)
def test_a_value_that_grows_at_its_end_shares_its_parts(kind):
    first = store(BUILD[kind](range(40)))
    assert store(BUILD[kind](range(41)), first).parts is first.parts


def test_a_window_that_moves_shares_its_items():
    first = store(BUILD["list"](range(40)))
    second = store(BUILD["list"](range(5, 40)), first)
    assert all(new is old for new, old in zip(second.parts, first.parts[5:], strict=True))


@pytest.mark.parametrize("other", [False, 0.0])
@pytest.mark.parametrize("build", [list, tuple, lambda items: dict(enumerate(items))])
def test_an_equal_item_of_another_type_is_not_shared(other, build):
    first = store(build([0] * 40))
    assert repr(peek(store(build([other] * 40), first))) == repr(build([other] * 40))


@dataclass
class Counter:
    n: object


class Model(BaseModel, extra="allow"):
    n: object = None


@pytest.mark.parametrize("new", [0.0, False])
@pytest.mark.parametrize(
    "item",
    [
        lambda n: {"n": n},
        lambda n: {n: "key"},
        lambda n: [({"n": {n}},)],
        Counter,
        lambda n: Model(n=[n]),
        lambda n: Model(other=n),
    ],
)
def test_a_number_inside_an_item_keeps_its_new_type(item, new):
    earlier = store([item(0) for _ in range(40)])
    value = [item(new if place == 7 else 0) for place in range(40)]
    later = store(value, earlier)
    assert repr(peek(later)) == repr(value)
    assert later.parts[8] is earlier.parts[8]
