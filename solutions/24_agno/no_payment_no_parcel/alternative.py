# There is no block, so every step is at the top. The step itself tests the amount.
from agno.db.in_memory import InMemoryDb
from agno.workflow import Step, Workflow
from agno.workflow.types import HumanReview


def build(charge, ship):
    care = HumanReview(
        requires_confirmation=True,
        confirmation_message="Accept the order?",
        on_reject="cancel",
        on_error="fail",
    )

    def pay(step_input):
        return charge(step_input.input) if step_input.input else "Free."

    steps = [Step(executor=pay, max_retries=0, human_review=care), lambda step_input: ship()]
    return Workflow(steps=steps, db=InMemoryDb(), telemetry=False)
