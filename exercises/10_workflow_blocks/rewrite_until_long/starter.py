# `draft` and `expand` are executors. expand makes the content that it receives longer.
# - Draft once. Then expand until the text is over 200 characters, in 4 rounds at most.
# - With forwarding True, a round builds on the last. With False, each starts from the first draft.
# - The result is "Published: " and the last text, or "Too short: " and it, if it is not over 200.
from kit.patterns import Loop, Workflow


def publish(step_input):
    return f"Published: {step_input.previous_step_content}"


def build(draft, expand, forwarding):
    return Workflow(steps=[draft, expand, publish])
