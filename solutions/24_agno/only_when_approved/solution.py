from agno.workflow import Loop, StepOutput, Workflow
from pydantic import BaseModel


class Review(BaseModel):
    approved: bool


def is_approval(reply):
    return isinstance(reply, Review) and reply.approved


def build(write, review, publish):
    def write_step(step_input, run_context):
        run_context.session_state["draft"] = write()
        return run_context.session_state["draft"]

    def review_step(step_input):
        return StepOutput(content=review(step_input.previous_step_content))

    def is_done(outputs):
        return is_approval(outputs[-1].content)

    def gate(step_input):
        return StepOutput(stop=not is_approval(step_input.previous_step_content))

    def publish_step(step_input, run_context):
        return publish(run_context.session_state["draft"])

    revise = Loop(steps=[write_step, review_step], end_condition=is_done, max_iterations=3)
    return Workflow(steps=[revise, gate, publish_step], telemetry=False)
