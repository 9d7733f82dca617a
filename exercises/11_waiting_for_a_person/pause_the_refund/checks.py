from exercises.refund_graph.checks import row_for

from kit.grading.inputs import grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

REFUSALS = {
    "no": tr(
        'The answer `"no"` led to a refund. Python counts every text that is not empty as true.'
    ),
    "Certainly not": tr("There are too many ways to refuse to list them. Test for an approval."),
    "I cannot say yes": tr("An answer that only contains the word `yes` is not an approval."),
}


def check(answer):
    graph = answer.graph()
    orders = grid(amount=[200, 80, 101, 100, 750], paid=[True, False], approval=[None, True, False])
    for order in orders:
        _, status, _ = row_for(**order)
        if status == "waiting_human":
            check_pause(graph, order)
        else:
            trial = try_graph(graph, order, faults={"paused": why_not_ask(**order)})
            trial.require_state(
                {"status": status}, tr("This order must still end as `{status}`.", status=status)
            )


def why_not_ask(amount, paid, approval):
    if not paid or amount <= 100:
        return tr("Only a paid order over 100 needs a person. This one must not pause.")
    if approval:
        return tr("This input already has an answer in `approval`, so the run must not pause.")
    return tr("`False` is an answer too. Ask only if `approval` is `None`.")


def check_pause(graph, order):
    faults = {"finished": tr("This order needs a person, but the run finished. Call `interrupt`.")}
    question = {"amount": order["amount"]}
    paused = try_graph(graph, order, outcome="paused", faults=faults, question=question)
    paused.require_equal(
        tr("question"),
        paused.run.question,
        question,
        tr("The question must be a dict with the one key `amount`."),
    )
    paused.require_state(
        {"status": "waiting_human"},
        tr("A paused node has written nothing yet. An earlier node must write `waiting_human`."),
    )
    statuses = [written_by(paused.run, node).get("status") for node in paused.run.trace]
    paused.require(
        "waiting_human" in statuses,
        tr("A node must write `waiting_human`. Do not make it the default value of `status`."),
    )
    for approval, status in [(True, "ready_to_refund"), (False, "rejected")]:
        trial = paused.resume(
            approval, faults={"paused": tr("The run got an answer, but asks again.")}
        )
        trial.require_state(
            {"approval": approval}, tr("`interrupt` returns the answer. Write it to `approval`.")
        )
        trial.require_state(
            {"status": status},
            tr("After this answer, the run must end as `{status}`.", status=status),
        )
    for words, rule in REFUSALS.items():
        trial = paused.resume(words, outcome=("finished", "paused", "failed"))
        trial.require(trial.run.state.get("status") != "ready_to_refund", rule)
