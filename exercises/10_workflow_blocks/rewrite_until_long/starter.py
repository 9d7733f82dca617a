# `draft` and `expand` are executors. `expand` makes the content that it receives longer.
# - Run `draft` once. Then use a Loop to repeat `expand` until the text is over 200 characters,
#   for at most 4 rounds.
# - If `forwarding` is True, each round starts from the text of the round before.
#   If it is False, each round starts from the first draft.
# - The result is "Published: " followed by the last text.
#   If that text is not over 200 characters, the result is "Too short: " followed by the text.
from kit.patterns import Loop, Workflow


def publish(step_input):
    return f"Published: {step_input.previous_step_content}"


def build(draft, expand, forwarding):
    return Workflow(steps=[draft, expand, publish])
