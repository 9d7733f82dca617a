# This workflow publishes drafts that were never approved. Fix it.
#
# - `write()` returns a new draft, and `review(draft)` judges it. There are at most 3 rounds.
# - `review` returns a Review. But sometimes it returns a plain text, which is never an approval.
# - After the first approval, there is no further round, and `publish(draft)` gets that draft, once.
# - With no approval, nothing is published. The run still finishes, and no step raises an error.
from agno.workflow import Loop, Step, StepOutput, Workflow
from pydantic import BaseModel


class Review(BaseModel):
    approved: bool


def build(write, review, publish):
    def write_step(step_input, run_context):
        run_context.session_state["draft"] = write()
        return run_context.session_state["draft"]

    def review_step(step_input):
        return StepOutput(content=review(step_input.previous_step_content))

    def is_done(outputs):
        return outputs[-1].content.approved

    def publish_step(step_input, run_context):
        return publish(run_context.session_state["draft"])

    revise = Loop(steps=[write_step, review_step], end_condition=is_done, max_iterations=3)
    return Workflow(steps=[revise, publish_step], telemetry=False)
