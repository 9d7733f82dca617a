from kit import InvalidUpdateError
from kit.examples import refund
from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph
from kit.grading.words import tr

NODES = ["route", "review", "finish", "reject"]
FAULTS = {
    InvalidUpdateError: tr(
        "The graph could not apply what a node returned. A node returns only its "
        "changes to the state. To choose the next node, use a router."
    ),
}


def check(answer):
    graph = answer.graph(nodes=NODES)
    Case().require(
        graph is not refund.graph,
        tr("This is the course's copy of the graph. Build your own with `StateGraph`."),
    )
    orders = grid(amount=[80, 200, 100, 101, 1], paid=[True, False], approval=[None, True, False])
    for order in orders + generated(any_order):
        path, status, rule = row_for(**order)
        trial = try_graph(graph, order, path=path, faults=FAULTS)
        trial.require_path(rule)
        cause = tr("The path is right, but the final status must be `{status}`.", status=status)
        if status == "waiting_human" and trial.run.state.get("status") == "rejected":
            cause = tr(
                "`None` means that nobody has answered yet, so the status is `waiting_human`."
            )
        trial.require_state({"status": status}, cause)


def any_order(random):
    return {
        "amount": random.randint(1, random.choice([200, 100_000])),
        "paid": random.random() < 0.8,
        "approval": random.choice([None, True, False]),
    }


def row_for(amount, paid, approval):
    """The path, the status, and the rule that another path breaks."""
    small, large = ["route", "finish"], ["route", "review"]
    if not paid:
        rule = tr("An unpaid order must go straight to `reject`, with any amount or approval.")
        return ["route", "reject"], "rejected", rule
    if amount == 100:
        return (
            small,
            "ready_to_refund",
            tr("Exactly 100 needs no review: only amounts over 100 do."),
        )
    if amount < 100:
        return (
            small,
            "ready_to_refund",
            tr("A paid order of up to 100 must go straight to `finish`."),
        )
    if approval is None:
        return large, "waiting_human", tr("Over 100, a run with no answer must end at `review`.")
    if approval is False:
        return large, "rejected", tr("Over 100, a run with a refusal must end at `review`.")
    rule = tr("An approved order over 100 must go through `review`, and then to `finish`.")
    return [*large, "finish"], "ready_to_refund", rule
