# A Condition holds the step that publishes, and the review is kept in the session state.
from agno.workflow import Condition, Loop, StepOutput, Workflow
from pydantic import BaseModel


class Review(BaseModel):
    approved: bool


def is_approval(reply):
    return isinstance(reply, Review) and reply.approved


def build(write, review, publish):
    def write_step(step_input, run_context):
        run_context.session_state["draft"] = write()
        return run_context.session_state["draft"]

    def review_step(step_input, run_context):
        reply = review(run_context.session_state["draft"])
        run_context.session_state["approved"] = is_approval(reply)
        return StepOutput(content=reply)

    def is_done(outputs):
        return is_approval(outputs[-1].content)

    def publish_step(step_input, run_context):
        return publish(run_context.session_state["draft"])

    revise = Loop(steps=[write_step, review_step], end_condition=is_done, max_iterations=3)
    if_approved = Condition(evaluator="session_state.approved", steps=[publish_step])
    return Workflow(steps=[revise, if_approved], telemetry=False)
