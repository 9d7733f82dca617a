from kit.grading.trials import try_graph
from kit.grading.words import tr

QUESTIONS = {
    "I see an error": "tech",
    "Where is my parcel?": "general",
    "ERROR 42!": "tech",
    "Error: no sound": "tech",
    "Is there a tech shop?": "general",
}
FAULTS = {
    "router_picked_nothing": tr("For every question, the selector must return one of its choices."),
    "only_last_branch": tr("After a Parallel, `previous_step_content` holds only the last branch."),
}


def check(answer):
    calls = []

    def recorded(name):
        def function(*texts):
            calls.append(name)
            return f"{name}({', '.join(map(str, texts))})"

        return function

    workflow = answer.build(*map(recorded, ["manual", "orders", "tech", "general"]))
    for question, desk in QUESTIONS.items():
        calls.clear()
        trial = try_graph(workflow, question, faults=FAULTS)
        cause = tr("Call `manual` and `orders` once each, before any other function.")
        trial.require_equal(tr("first calls"), sorted(calls[:2]), ["manual", "orders"], cause)
        cause = tr(
            'Call `tech` if the question contains "error" in any letters, and else `general`.'
        )
        trial.require_equal(tr("later calls"), calls[2:], [desk], cause)
        trial.require_state(
            {"output": f"{desk}(manual({question}), orders({question}))"},
            tr("The output must be the reply to the manual's text and then that of the orders."),
        )
    nodes = trial.run.wiring.nodes
    together = any(len(step.nodes) > 1 for step in trial.run.steps)
    trial.require(together, tr("`manual` and `orders` must run in two branches of a Parallel."))
    routers = [nodes[name] for name in trial.run.trace if nodes[name].kind == "Router"]
    trial.require(
        any(len(list(router.ways_out)) > 1 for router in routers),
        tr("A Router with two choices must pick the step that replies."),
    )
