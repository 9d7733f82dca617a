# The selector returns a Step, and each reply reads the whole Parallel as a dict.
from agno.workflow import Parallel, Router, Step, Workflow


def build(manual, orders, tech, general):
    def replying(name, reply):
        def run(step_input):
            found = step_input.get_step_content("look up")
            return reply(found["a"], found["b"])

        return Step(name=name, executor=run)

    first = Step(name="a", executor=lambda step_input: manual(step_input.input))
    second = Step(name="b", executor=lambda step_input: orders(step_input.input))
    expert, clerk = replying("expert", tech), replying("clerk", general)
    route = Router(
        selector=lambda step_input: [expert if "ERROR" in step_input.input.upper() else clerk],
        choices=[clerk, expert],
    )
    return Workflow(steps=[Parallel(second, first, name="look up"), route], telemetry=False)
