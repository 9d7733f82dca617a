from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

import pytest

from kit.rules.mutation import changed_keys, fingerprint, has_changed


class Array:
    __hash__ = None

    def __eq__(self, other):
        raise ValueError("The truth value of an array is ambiguous.")


def replace_one_key_with_another(state):
    state["total"] = state.pop("count")


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        (lambda state: None, []),
        (lambda state: state.update(count=int("1000")), []),
        (lambda state: state.update(count=1001), ["count"]),
        (lambda state: state.update(count=Decimal(1000)), ["count"]),
        (lambda state: state.update(count=IntEnum("Size", {"BIG": 1000}).BIG), ["count"]),
        (lambda state: state.update(count=[1000]), ["count"]),
        (lambda state: state.update(count=Array()), ["count"]),
        (lambda state: state.update(array=Array()), ["array"]),
        (lambda state: state.update(items=[1]), ["items"]),
        (lambda state: state["items"].append(2), ["items"]),
        (lambda state: state["items"].clear(), ["items"]),
        (lambda state: state.pop("note"), ["note"]),
        (lambda state: state.update(extra=None), ["extra"]),
        (replace_one_key_with_another, ["count", "total"]),
    ],
)
def test_the_keys_that_a_function_changed_in_its_argument_are_named(change, keys):
    state = {"count": 1000, "items": [1], "note": None, "array": Array()}
    before = fingerprint(state)
    change(state)
    assert changed_keys(before, state) == keys
    assert has_changed(before, state) == bool(keys)


def test_the_fields_of_a_dataclass_count_as_keys():
    @dataclass
    class State:
        count: int
        items: list
        note: str

    state = State(1, [], "")
    before = fingerprint(state)
    state.count += 1
    state.items.append(1)
    assert changed_keys(before, state) == ["count", "items"]
