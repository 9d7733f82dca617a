"""`Frozen` does what `@dataclass(frozen=True)` does. Each test runs on both, and so shows it."""

import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from kit.record.frozen import Frozen


class Shared(Frozen):
    name: str
    count: int = 1
    tags: tuple = field(default_factory=tuple)
    notes: list = field(default_factory=list, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Standard:
    name: str
    count: int = 1
    tags: tuple = field(default_factory=tuple)
    notes: list = field(default_factory=list, compare=False, repr=False, kw_only=True)


class SharedChild(Shared):
    extra: int = 0


@dataclass(frozen=True)
class StandardChild(Standard):
    extra: int = 0


class Unique(Frozen, eq=False):
    items: list


on_both = pytest.mark.parametrize("cls", [Shared, Standard])


@on_both
def test_a_field_is_given_by_position_or_by_name_or_has_its_default(cls):
    assert asdict(cls("a", tags=("x",))) == {"name": "a", "count": 1, "tags": ("x",), "notes": []}
    assert cls("a").notes is not cls("a").notes


@on_both
@pytest.mark.parametrize(
    ("values", "named"),
    [((), {}), (("a",), {"name": "b"}), (("a",), {"colour": "red"}), (("a", 1, (), []), {})],
    ids=["missing", "twice", "unknown", "too many"],
)
def test_wrong_arguments_are_refused(cls, values, named):
    with pytest.raises(TypeError, match=cls.__name__):
        cls(*values, **named)


@on_both
def test_an_instance_cannot_be_changed(cls):
    one = cls("a")
    with pytest.raises(FrozenInstanceError):
        one.name = "b"
    with pytest.raises(FrozenInstanceError):
        one.colour = "red"
    with pytest.raises(FrozenInstanceError):
        del one.name
    assert replace(one, count=2) == cls("a", 2)
    assert one == cls("a", 1)


@on_both
def test_equality_hash_and_repr_leave_out_the_fields_that_ask_for_it(cls):
    assert len({cls("a"), cls("a", notes=[1]), cls("b")}) == 2
    assert repr(cls("a", notes=[1])) == f"{cls.__name__}(name='a', count=1, tags=())"


@on_both
def test_an_instance_can_be_copied_and_pickled(cls):
    one = cls("a", 2, notes=[1])
    for other in copy.copy(one), copy.deepcopy(one), pickle.loads(pickle.dumps(one)):
        assert asdict(other) == asdict(one)


@pytest.mark.parametrize(("parent", "child"), [(Shared, SharedChild), (Standard, StandardChild)])
def test_a_subclass_adds_fields_and_is_never_equal_to_its_parent(parent, child):
    assert child("a", 1, (), 5).extra == 5
    assert child("a") != parent("a")


def test_without_eq_an_instance_is_equal_only_to_itself():
    one = Unique([])
    assert one != Unique([])
    assert len({one, one, Unique([])}) == 2
