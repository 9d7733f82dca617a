"""The keys that a function's code looks up."""

from functools import partial, wraps

import pytest

from kit.record.state_uses import uses_of

KEY = "named"


def is_paid(order):
    return order["paid"]


def recurses(state):
    return state["n"] and recurses(state)


class Rule:
    def __call__(self, state):
        return state["own"]


def logged(function):
    return wraps(function)(lambda *arguments: function(*arguments))


def uses(function):
    return " ".join(dict.fromkeys(f"{use.kind}:{use.key}" for use in uses_of(function)))


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda s: s["a"]["b"] + s.get("c", {}).get("d"), "item:a item:c"),
        (lambda s: "a" in s or "b" not in s, "presence:a presence:b"),
        (lambda s: s.total, "attribute:total"),
        (lambda s, key="default": (s[key], s[KEY]), "item:default item:named"),
        ((lambda key: lambda s: s[key])("closed"), "item:closed"),
        (lambda s: any(each > s["most"] for each in s["all"]), "item:most item:all"),
        (lambda s: [s[key] for key in "ab"], "item:None"),
        (lambda s: is_paid(s), "item:paid"),
        (partial(lambda most, s: s["n"] > most, 3), "item:n"),
        (Rule(), "item:own"),
        (Rule().__call__, "item:own"),
        (logged(is_paid), "other:None item:paid"),
        (recurses, "item:n other:None"),
        (lambda s: type(s), "other:None"),
        (lambda s: max(is_paid, s), "other:None"),
        (lambda s: {"a": 1}[s], "other:None"),
        (lambda s: "{s}".format(**locals()), "other:None"),
        (lambda *arguments: arguments[0]["a"], "other:None"),
        (len, "other:None"),
    ],
)
def test_each_use_of_the_state_is_found(function, expected):
    assert sorted(uses(function).split()) == sorted(expected.split())


def test_a_helper_that_is_chosen_while_the_function_runs_is_not_trusted():
    assert "other:None" in uses(lambda s: (str if KEY else is_paid)(s))
