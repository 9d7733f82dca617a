from kit.patterns import Loop, Workflow


def long_enough(outputs):
    return len(outputs[-1].content) > 200


def publish(step_input):
    if step_input.loops_at_limit:
        return f"Too short: {step_input.previous_step_content}"
    return f"Published: {step_input.previous_step_content}"


def build(draft, expand, forwarding):
    rewrite = Loop(
        steps=[expand],
        end_condition=long_enough,
        max_iterations=4,
        forward_iteration_output=forwarding,
    )
    return Workflow(steps=[draft, rewrite, publish])
