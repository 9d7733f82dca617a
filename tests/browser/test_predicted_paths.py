"""The page judges a prediction as the record does, on random graphs with subgraphs and workers."""

from itertools import chain, zip_longest
from random import Random
from typing import TypedDict

import pytest
from hypothesis import given

import kit
from kit import END, START, Send, StateGraph, explore, observe
from kit.view.page.bundle import read_modules
from tests.browser.test_loader import open_file
from tests.conformance.plans import build
from tests.view.explorer.test_generated import plans_with_a_subgraph, seeded
from tests.view.graphs import Notes, nothing

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def judge(page, tmp_path):
    main = 'import { firstDifference } from "./paths.js";\nwindow.judge = firstDifference;'
    open_file(page, tmp_path, read_modules() | {"main.js": main})
    page.wait_for_function("'judge' in window")

    def judge(run, *guesses):
        explorer = explore(run, show="predict")
        explorer.close()
        path = explorer.session.widget.page_data["predict"]["path"]
        script = "([guesses, path]) => guesses.map((picks) => judge(picks, path))"
        return page.evaluate(script, [[list(map(list, each)) for each in guesses], path])

    return judge


class Work(TypedDict):
    notes: list[str]


def true_picks(run, random, *, inside):
    """One pick for each task, in a random order within its step."""
    for step in run.steps:
        by_node = {}
        for task in random.sample(step.tasks, len(step.tasks)):
            inner = list(true_picks(task.inner, random, inside=True)) if task.inner else []
            picks = [(task.node, *pick) for pick in inner] if inside else []
            by_node.setdefault(task.node, []).extend(picks or [(task.node,)])
        yield from filter(None, chain(*zip_longest(*by_node.values())))


def addresses(wiring):
    for name in wiring.names:
        yield (name,)
        if subgraph := wiring.nodes[name].subgraph:
            yield from ((name, *inner) for inner in addresses(subgraph))


def test_a_true_path_is_right_and_a_node_that_never_ran_is_wrong(judge):
    @seeded(30)
    @given(plan=plans_with_a_subgraph())
    def check(plan):
        run, random = observe(build(plan, kit), {"log": ["input"]}, max_steps=3), Random(0)
        deep, outer = (list(true_picks(run, random, inside=each)) for each in (True, False))
        once = [(node,) for step in run.steps for node in dict.fromkeys(step.nodes)]
        if len(deep) > 60:
            return
        assert judge(run, deep, outer, once) == [None] * 3

        unused = set(addresses(run.wiring)) - {*deep, *outer}
        places = random.choices(range(len(deep) + 1), k=3)
        wrong = [[*deep[:at], extra, *deep[at:]] for extra in sorted(unused) for at in places]
        wrong += [[pick for pick in deep if pick != gone] for gone in set(deep)]
        assert all(judge(run, *wrong))

    check()


def test_the_difference_is_named_with_the_step_inside_the_subgraph(judge):
    inner = StateGraph(Work).add_node("a", nothing).add_node("b", nothing).add_node("c", nothing)
    inner.add_edge(START, "a").add_conditional_edges("a", lambda state: state["notes"][0])
    builder = StateGraph(Notes).add_node("plan", nothing).add_edge(START, "plan")
    builder.add_node("sub", inner.compile()).add_edge("sub", END)
    builder.add_conditional_edges(
        "plan", lambda state: [Send("sub", {"notes": [each]}) for each in state["topics"]]
    )
    plan, a, b, c = ["plan"], *(["sub", name] for name in "abc")
    one = builder.compile().run({"topics": ["b"]})
    assert judge(one, [plan, a, c], [plan, a], [plan, b, a], [plan, ["sub"], a, b]) == [
        "Step 2.2 ran sub/b, where you picked sub/c.",
        "Step 2.2 ran sub/b, where your path had ended.",
        "Step 2.1 ran sub/a, where you picked sub/b.",
        None,
    ]
    three = builder.compile().run({"topics": ["b", "c", "b"]})
    right = [plan, a, c, b], [plan, a, a, a, b, b, c], [plan, a, c, a, b, a, b], [plan, a, b, a, c]
    assert judge(three, *right) == [None] * 4
