import operator
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Literal, TypedDict

import ipywidgets as widgets
import pytest
from pydantic import BaseModel, Field

from kit import explore
from kit.examples.refund import graph as refund
from kit.view.explorer.inputs.controls import UNSET, control_for_type, settings_of
from tests.view.graphs import chain, loop


class Colour(Enum):
    RED = 1
    BLUE = 2


def controls(*arguments, **options):
    return explore(*arguments, **options).session.inputs.controls


@pytest.mark.parametrize(
    ("hint", "opening", "expected"),
    [
        (int, 80, (0, 200, 1, 80)),
        (int, -30, (-100, 100, 1, -30)),
        (int | None, 3, (0, 10, 1, 3)),
        (Annotated[int, Field(gt=0, lt=10)], UNSET, (1, 9, 1, 1)),
        (Annotated[int, Field(ge=-5, le=5)], UNSET, (-5, 5, 1, 0)),
        (Annotated[int, Field(lt=-5)], UNSET, (-20, -6, 1, -6)),
        (Annotated[int, Field(gt=0, le=52, multiple_of=5)], 10, (5, 50, 5, 10)),
        (float, 0.8, (0, 1, 0.01, 0.8)),
        (float, 30, (0, 100, 1, 30)),
        (Annotated[float, Field(gt=0, lt=1)], 0.5, (0.01, 0.99, 0.01, 0.5)),
    ],
)
def test_a_slider_stays_within_the_bounds(hint, opening, expected):
    slider = control_for_type("x", hint, opening)
    assert (slider.min, slider.max, slider.step, slider.value) == expected


@pytest.mark.parametrize(
    ("hint", "values"),
    [
        (bool, [False, True]),
        (bool | None, [None, True, False]),
        (Literal["a", "b"], ["a", "b"]),
        (Literal["a"] | None, [None, "a"]),
        (Colour, list(Colour)),
    ],
)
def test_a_choice_offers_every_value(hint, values):
    assert [value for _, value in settings_of(control_for_type("x", hint, UNSET))] == values


def test_none_stays_selected():
    approval = control_for_type("approval", bool | None, True)
    approval.value = None
    assert (approval.index, approval.value) == (0, None)


@pytest.mark.parametrize(
    ("hint", "opening"), [(list[str], []), (int | None, None), (int, "80"), (float, float("inf"))]
)
def test_other_values_get_no_control(hint, opening):
    assert control_for_type("x", hint, opening) is None


def test_each_control_is_a_stock_widget_named_for_its_field():
    found = controls(refund)
    assert [(each.description, type(each)) for each in found.values()] == [
        ("amount", widgets.IntSlider),
        ("paid", widgets.Checkbox),
        ("approval", widgets.ToggleButtons),
        ("max_steps", widgets.IntSlider),
    ]
    assert (found["amount"].min, found["amount"].max) == (1, 200)  # Past the router's 100.


def test_outputs_get_no_control():
    class Model(BaseModel):
        topic: str = "cats"
        draft: str = ""
        verdict: str = "open"
        total: Annotated[int, operator.add] = 0

    @dataclass
    class Data:
        rounds: int = 2
        _place: int = 0

    assert list(controls(chain(["a"], Model), result="verdict")) == ["topic", "max_steps"]
    assert list(controls(chain(["a"], Data))) == ["rounds", "max_steps"]
    assert list(controls(loop(), {"goal": 2})) == ["goal", "max_steps"]
    assert list(controls(loop())) == ["goal", "count", "max_steps"]


def test_ones_own_controls():
    class State(TypedDict):
        documents: list[str]
        ticket: str
        size: int
        own: int

    long = "x" * 200
    own = widgets.IntText()
    explorer = explore(
        chain(["a"], State),
        {"own": 4, "documents": "two"},
        controls={
            "ticket": [f"{long}1", f"{long}2"],
            "documents": {"none": [], "two": ["a", "b"]},
            "size": range(10, 31, 10),
            "own": own,
        },
    )
    found = explorer.session.inputs.controls
    found["ticket"].index = 1
    assert list(found) == ["ticket", "documents", "size", "own", "max_steps"]
    assert (found["own"], own.description) == (own, "own")
    state = {"documents": ["a", "b"], "ticket": f"{long}2", "size": 10, "own": 4}
    assert explorer.session.current.run.state == state


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"inputs": {"amont": 1}}, ValueError, "no input 'amont'. Did you mean 'amount'?"),
        ({"controls": ["payd"]}, ValueError, "no input 'payd'. Did you mean 'paid'?"),
        ({"controls": {"amount": []}}, ValueError, "'amount' has no options"),
        ({"controls": {"amount": 5}}, TypeError, "must be a widget, or a list or dict of options"),
        ({"show": "wy"}, ValueError, "no part 'wy'. Did you mean 'why'?"),
        ({"result": "state"}, ValueError, "no key 'state' to show. Did you mean 'status'?"),
        ({"max_steps": 0}, ValueError, "max_steps must be a whole number, 1 or more, not 0."),
        ({"inputs": {"max_steps": 0}}, ValueError, "max_steps must be a whole number"),
        ({"inputs": "text"}, TypeError, "must be a dict of the state's keys, not 'text'."),
        ({"graph": {}}, TypeError, "not a dict. Pass builder.compile()."),
        ({"graph": lambda: 1}, TypeError, "returned a int. It must return a compiled graph"),
        ({"graph": lambda model: refund}, ValueError, "builds the graph needs 'model'."),
    ],
)
def test_a_wrong_call_names_the_cause(options, error, words):
    with pytest.raises(error) as raised:
        explore(**{"graph": refund, **options})
    assert words in str(raised.value)
