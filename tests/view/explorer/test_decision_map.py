import pytest

from kit.view.explorer.requests.decision_map import Axis, DecisionMap

YES_NO = [("no", False), ("yes", True)]


def test_every_pair_is_tried_where_the_budget_allows():
    axes = Axis("x", range(100)), Axis("on", YES_NO)
    found = DecisionMap(*axes, lambda pair: f"{pair['on'] and pair['x'] == 42}", budget=200)
    table = found.table()
    assert table["labels"] == [["0 – 41", "42", "43 – 99"], ["no", "yes"]]
    assert (table["cells"], table["isComplete"]) == ([[0, 0], [0, 1], [0, 0]], True)
    assert found.cell_of({"x": 50, "on": True}) == [2, 1]
    assert found.values_in([1, 1]) == {"x": 42, "on": True}


def test_borders_are_found_exactly_among_too_many_pairs():
    axes = Axis("x", range(10**6)), Axis("y", range(1000))
    table = DecisionMap(*axes, lambda p: f"{p['x'] > 100} {p['y'] >= 777}", budget=2000).table()
    assert table["labels"] == [["0 – 100", "101 – 999999"], ["0 – 776", "777 – 999"]]
    assert not table["isComplete"]


def test_a_slanting_border_keeps_near_the_budget():
    axes = Axis("x", range(1000)), Axis("y", range(1000))
    assert DecisionMap(*axes, lambda p: f"{p['x'] > p['y']}", budget=2000).table()["runs"] < 2200


def test_too_many_options_are_refused():
    options = [(str(number), number) for number in range(50)]
    with pytest.raises(ValueError, match="A map of x and y would take more than 2,000 runs"):
        DecisionMap(Axis("x", options), Axis("y", options), str, budget=2000)
