# CEL ends the loop, and a Condition measures the text again.
from kit.patterns import Condition, Loop, Workflow


def publish(step_input):
    return "Published: " + step_input.previous_step_content


def hold(step_input):
    return "Too short: " + step_input.previous_step_content


def build(draft, expand, forwarding):
    rewrite = Loop(
        steps=[expand],
        end_condition="size(last_step_content) > 200",
        max_iterations=4,
        forward_iteration_output=forwarding,
    )
    verdict = Condition(
        evaluator="size(previous_step_content) > 200", steps=[publish], else_steps=[hold]
    )
    return Workflow(steps=[draft, rewrite, verdict])
