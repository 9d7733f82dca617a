from kit import Command, diagnose
from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "state_mutated": tr(
        "A key that you set on `state` is lost. To keep a value, a node must return it."
    ),
    "two_ways_out": tr(
        "`apply_voucher` has two ways out, and the run takes both. "
        "Keep only a router or only a `goto`."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["apply_voucher", "take_card", "thank"])
    for bill in grid(total=[50], voucher=[20, 50, 80, 49, 0]) + generated(any_bill):
        check_bill(graph, bill)


def any_bill(random):
    return {"total": random.randint(1, 120), "voucher": random.randint(0, 100)}


def check_bill(graph, bill):
    due = max(0, bill["total"] - bill["voucher"])
    node, status = ("take_card", "paid_by_card") if due else ("thank", "covered")
    path = ["apply_voucher", node]
    trial = try_graph(graph, bill, path=path, outcome=("finished", "failed"))
    trial.require(
        not any(isinstance(answer, Command) for answer in answers_in(trial.run)),
        tr("A router cannot return a `Command`. Return it from the node, and remove the router."),
    )
    if trial.run.outcome == "finished" and "due" not in trial.run.state:
        trial.require_state({"due": due}, why_due_is_missing(trial.run))

    trial = try_graph(graph, bill, path=path, faults=FAULTS)
    trial.require_state(
        {"due": due}, tr("`due` must be `total` minus `voucher`, and never below 0.")
    )
    trial.require_path(tr("With {due} to pay, the bill must go to `{node}`.", due=due, node=node))
    trial.require_equal(
        "status",
        written_by(trial.run, node).get("status"),
        status,
        tr("`{node}` must write the status `{status}`.", node=node, status=status),
    )
    trial.require(
        written_by(trial.run, "apply_voucher").get("due") == due,
        tr("`due` is right, but `apply_voucher` must be the node that writes it."),
    )
    check_router(trial, due)


def check_router(trial, due):
    if not trial.run.wiring.nodes["apply_voucher"].routers:
        return
    trial.require(
        all(edge.kind != "command" for edge in trial.run.steps[0].edges),
        tr(
            "A `goto` does not replace the router: the run follows both. "
            "Remove the `add_conditional_edges` line, or return a plain dict."
        ),
    )
    # Setting a key to the value that it has leaves no sign, so give the router another value.
    trial.require(
        not changes_in_place(trial.run.fork(1, {"due": due + 1})),
        tr("The router still sets `due` in place. Remove that line: a router should only read."),
    )


def why_due_is_missing(run):
    if changes_in_place(run):
        return FAULTS["state_mutated"]
    return tr("No node wrote `due` on this path. `apply_voucher` must write it in every run.")


def changes_in_place(run):
    return any(finding.code == "state_mutated" for finding in diagnose(run))


def answers_in(run):
    return [answer for task in run.tasks for each in task.decisions for answer in each.answers]
