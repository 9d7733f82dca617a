from kit import Command
from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

FAULTS = {
    "state_mutated": "Setting a key of `state` changes only that function's own copy. "
    "To be kept, a write must be returned by a node.",
    "two_ways_out": "A static edge out of `apply_voucher` fires for every bill. Remove it.",
}


def check(answer):
    graph = answer.graph(nodes=["apply_voucher", "take_card", "thank"])
    for bill in grid(total=[50], voucher=[20, 50, 80, 49, 0]) + generated(any_bill):
        due = max(0, bill["total"] - bill["voucher"])
        node, status = ("take_card", "paid_by_card") if due else ("thank", "covered")
        path = ["apply_voucher", node]
        trial = try_graph(graph, bill, path=path, faults=FAULTS, outcome=("finished", "failed"))
        trial.require(
            not any(isinstance(said, Command) for said in answers_in(trial.run)),
            "A router cannot return a `Command`. Return it from the node, and drop the router.",
        )
        trial = try_graph(graph, bill, path=path)  # Any other failure gets the usual words.
        trial.require(
            "due" in trial.run.state, "No node wrote `due` on this path. Every run must keep it."
        )
        trial.require_state({"due": due}, "`due` is `total` less `voucher`, and never below 0.")
        trial.require_path(f"With {due} to pay, the bill goes to `{node}`.")
        trial.require_state({"status": status}, f"`{node}` must write the status `{status}`.")
        trial.require(
            not (graph.wiring.nodes["apply_voucher"].routers and took_a_goto(trial.run)),
            "A `goto` does not replace the router: both fire, and only happen to agree. "
            "Remove the `add_conditional_edges` line, or return a plain dict.",
        )


def any_bill(random):
    return {"total": random.randint(1, 120), "voucher": random.randint(0, 100)}


def took_a_goto(run):
    return any(edge.kind == "command" for edge in run.steps[0].edges)


def answers_in(run):
    tasks = [task for step in run.steps for task in step.tasks]
    return [said for task in tasks for decision in task.decisions for said in decision.answers]
