"""Random nestings of blocks, against a recursive statement of the rules."""

from itertools import count
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.api import diagnose
from kit.patterns import Condition, Loop, Parallel, Router, Step, Workflow


def around(inner):
    some = st.lists(inner, min_size=1, max_size=3)
    return st.one_of(
        st.tuples(st.just("parallel"), some),
        st.tuples(st.just("condition"), some, st.lists(inner, max_size=2)),
        st.tuples(st.just("loop"), some, st.integers(1, 3), st.booleans()),
        st.tuples(st.just("router"), some),
    )


SHAPES = st.lists(st.recursive(st.just(("step",)), around, max_leaves=7), min_size=1, max_size=3)


def named(shapes, numbers):
    """Names that count down, so that declared order is not the engine's order."""
    return [
        (
            kind,
            f"{kind}{next(numbers)}",
            *(named(part, numbers) if isinstance(part, list) else part for part in parts),
        )
        for kind, *parts in shapes
    ]


def names_in(plans):
    inner = [part for plan in plans for part in plan if isinstance(part, list)]
    return {plan[1] for plan in plans}.union(*map(names_in, inner))


def digest(*values):
    """Contents and decisions hang on all that was visible, so any slip changes the result."""
    return crc32(repr(values).encode())


def select(choices, number):
    order = sorted(choices, key=lambda choice: digest(number, choice[1]))
    return order[: number % len(order) + 1]


class Rules:
    def __init__(self, text):
        self.text, self.calls, self.gave_up, self.at_limit = text, [], set(), {}

    def sees(self, name, content, seen):
        at_limit = [each for each in seen if self.at_limit.get(each)]
        return digest(name, self.text, content, list(seen.items()), at_limit)

    def run(self, plans, content, seen):
        for kind, name, *parts in plans:
            content, seen = getattr(self, kind)(name, content, seen, *parts)
            seen = {**without(seen, {name}), name: content}
        return content, seen

    def step(self, name, content, seen):
        self.calls.append(str(self.sees(name, content, seen)))
        return self.calls[-1], seen

    def parallel(self, name, content, seen, branches):
        inside = names_in(branches)
        contents, after = [], without(seen, inside)
        for branch in branches:
            others = inside - names_in([branch])
            made, saw = self.run([branch], content, without(seen, others))
            contents.append(made)
            after |= {each: saw[each] for each in saw if each in inside}
        return "\n\n".join(filter(None, contents)), after

    def condition(self, name, content, seen, steps, else_steps):
        return self.run(steps if self.sees(name, content, seen) % 3 else else_steps, content, seen)

    def loop(self, name, content, seen, steps, most, forwards):
        start = content, without(seen, {name} | names_in(steps))
        for _ in range(most):
            content, seen = self.run(steps, *start)
            self.at_limit[name] = digest([(step[1], seen[step[1]]) for step in steps]) % 3 != 0
            if not self.at_limit[name]:
                return content, seen
            if forwards:
                start = content, seen
        self.gave_up.add(f"{name} (check)")
        return content, seen

    def router(self, name, content, seen, choices):
        return self.run(select(choices, self.sees(name, content, seen)), content, seen)


def without(seen, names):
    return {name: content for name, content in seen.items() if name not in names}


def block(plan, calls):
    kind, name, *parts = plan
    built = [[block(p, calls) for p in part] if isinstance(part, list) else part for part in parts]

    def sees(given):
        seen = [(each, output.content) for each, output in given.previous_step_outputs.items()]
        return digest(name, given.input, given.previous_step_content, seen, given.loops_at_limit)

    def execute(given):
        calls.append(str(sees(given)))
        return str(sees(given))

    def selector(given):
        return [choice[1] for choice in select(parts[0], sees(given))]

    def enough(outputs):
        return digest([(output.step_name, output.content) for output in outputs]) % 3 == 0

    match kind, *built:
        case "parallel", steps:
            return Parallel(*steps, name=name)
        case "condition", yes, no:
            return Condition(
                name=name, evaluator=lambda g: sees(g) % 3 > 0, steps=yes, else_steps=no
            )
        case "loop", steps, most, forwards:
            limits = {"max_iterations": most, "forward_iteration_output": forwards}
            return Loop(name=name, steps=steps, end_condition=enough, **limits)
        case "router", choices:
            return Router(name=name, selector=selector, choices=choices)
    return Step(name=name, executor=execute)


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(SHAPES, st.text("abc", max_size=3))
def test_any_nesting_follows_the_rules_and_has_no_stray_findings(shapes, text):
    plans, calls, rules = named(shapes, count(999, -1)), [], Rules(text)
    run = Workflow(steps=[block(plan, calls) for plan in plans]).run(text)
    content, _ = rules.run(plans, None, {})

    assert (run.outcome, run.error) == ("finished", None)
    assert run.state["content"] == content
    assert sorted(calls) == sorted(rules.calls)
    found = {(finding.code, finding.node) for finding in diagnose(run)}
    assert found == {("loop_hit_limit", node) for node in rules.gave_up}
