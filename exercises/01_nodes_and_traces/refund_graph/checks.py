from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

NODES = ["route", "review", "finish", "reject"]


def check(answer):
    graph = answer.graph(nodes=NODES)
    orders = grid(amount=[80, 200, 100, 101, 1], paid=[True, False], approval=[None, True, False])
    for order in orders + generated(any_order):
        path, status, rule = row_for(**order)
        trial = try_graph(graph, order, path=path)
        trial.require_path(rule)
        cause = f"The path is right, but the status must end as `{status}`."
        if status == "waiting_human" and trial.run.state.get("status") == "rejected":
            cause = "Waiting is not rejected: `None` means that nobody has answered yet."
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
        rule = "An unpaid order goes straight to `reject`, whatever its amount or approval."
        return ["route", "reject"], "rejected", rule
    if amount == 100:
        return small, "ready_to_refund", "Exactly 100 needs no review: only amounts over 100 do."
    if amount < 100:
        return small, "ready_to_refund", "A paid order of up to 100 goes straight to `finish`."
    if approval is None:
        return large, "waiting_human", "An order over 100 with no answer yet stops at `review`."
    if approval is False:
        return large, "rejected", "A refusal ends the run at `review`, which writes the status."
    rule = "An approved order over 100 goes through `review`, and then on to `finish`."
    return [*large, "finish"], "ready_to_refund", rule
