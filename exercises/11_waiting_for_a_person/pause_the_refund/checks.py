from exercises.refund_graph.checks import row_for

from kit.grading.inputs import grid
from kit.grading.trials import try_graph


def check(answer):
    graph = answer.graph()
    orders = grid(amount=[200, 80, 101, 100, 750], paid=[True, False], approval=[None, True, False])
    for order in orders:
        _, status, _ = row_for(**order)
        if status == "waiting_human":
            check_pause(graph, order)
        else:
            trial = try_graph(graph, order, faults={"paused": why_not_ask(**order)})
            trial.require_state({"status": status}, f"This order must still end as `{status}`.")


def why_not_ask(amount, paid, approval):
    if not paid or amount <= 100:
        return "Only a paid order over 100 needs a person. This one must not pause."
    if approval:
        return "This input already holds an answer, so there is nothing to ask."
    return "`False` is an answer too. Ask only while `approval` is `None`."


def check_pause(graph, order):
    faults = {"finished": "This order needs a person, but the run finished. Call `interrupt`."}
    paused = try_graph(graph, order, outcome="paused", faults=faults)
    paused.require_equal(
        "question",
        paused.run.question,
        {"amount": order["amount"]},
        "The question must be a dict with the one key `amount`.",
    )
    paused.require_state(
        {"status": "waiting_human"},
        "A paused node has written nothing yet: an earlier node must write `waiting_human`.",
    )
    for approval, status in [(True, "ready_to_refund"), (False, "rejected")]:
        trial = paused.resume(approval, faults={"paused": "It has its answer, but asks again."})
        trial.require_state(
            {"approval": approval}, "`interrupt` returns the answer. Write it to `approval`."
        )
        trial.require_state({"status": status}, f"After this answer it must end as `{status}`.")
