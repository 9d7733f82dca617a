# This shop asks nobody, and it ships parcels that were not paid for. The input is the amount.
#
# - Every order first pauses with the question "Accept the order?", before anything else happens.
# - After the answer False, the run ends. Nothing is charged, and nothing is shipped.
# - After True, `charge(amount)` is called once, unless the amount is 0. Then `ship()` is called.
# - If `charge` raises, it is not called again, nothing is shipped, and the run fails.
from agno.db.in_memory import InMemoryDb
from agno.workflow import Condition, Step, Workflow
from agno.workflow.types import HumanReview


def build(charge, ship):
    care = HumanReview(
        requires_confirmation=True,
        confirmation_message="Accept the order?",
        on_error="fail",
    )
    pay = Step(name="pay", executor=lambda step_input: charge(step_input.input), human_review=care)
    is_due = Condition(
        name="is_due", evaluator=lambda step_input: step_input.input > 0, steps=[pay]
    )
    send = Step(name="send", executor=lambda step_input: ship())
    return Workflow(steps=[is_due, send], db=InMemoryDb(), telemetry=False)
