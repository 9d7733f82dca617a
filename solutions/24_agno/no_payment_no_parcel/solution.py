from agno.db.in_memory import InMemoryDb
from agno.workflow import Condition, Step, Workflow
from agno.workflow.types import HumanReview


def build(charge, ship):
    care = HumanReview(
        requires_confirmation=True,
        confirmation_message="Accept the order?",
        on_reject="cancel",
        on_error="fail",
    )
    pay = Step(name="pay", executor=lambda step_input: charge(step_input.input), max_retries=0)
    is_due = Condition(
        name="is_due",
        evaluator=lambda step_input: step_input.input > 0,
        steps=[pay],
        human_review=care,
    )
    send = Step(name="send", executor=lambda step_input: ship())
    return Workflow(steps=[is_due, send], db=InMemoryDb(), telemetry=False)
