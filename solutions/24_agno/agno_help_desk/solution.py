from agno.workflow import Parallel, Router, Step, Workflow


def build(manual, orders, tech, general):
    def read_manual(step_input):
        return manual(step_input.input)

    def read_orders(step_input):
        return orders(step_input.input)

    def texts(step_input):
        return [step_input.get_step_content(name) for name in ["read_manual", "read_orders"]]

    def pick(step_input):
        return "tech" if "error" in step_input.input.lower() else "general"

    choices = [
        Step(name="tech", executor=lambda step_input: tech(*texts(step_input))),
        Step(name="general", executor=lambda step_input: general(*texts(step_input))),
    ]
    steps = [Parallel(read_manual, read_orders), Router(selector=pick, choices=choices)]
    return Workflow(steps=steps, telemetry=False)
