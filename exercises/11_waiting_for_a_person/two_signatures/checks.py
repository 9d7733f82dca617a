from kit.grading.trials import try_graph
from kit.grading.words import tr

LIMIT = 1000
UNCLEAR = ["no", "yes", "later", "I cannot say yes"]


def check(answer):
    graph = answer.graph()
    for unclear in ([], UNCLEAR):
        for amount in (500, 5000, LIMIT, LIMIT + 1, 1):
            faults = {"finished": tr("Every amount needs the manager, but the run did not pause.")}
            trial = try_graph(
                graph, {"amount": amount}, outcome="paused", faults=faults, question="manager"
            )
            trial = check_signature(trial, "manager", unclear)
            if amount > LIMIT:
                faults = {"finished": tr("More than 1000 needs finance too, after the manager.")}
                trial = trial.resume(True, outcome="paused", faults=faults, question="finance")
                trial = check_signature(trial, "finance", unclear)
                rule = tr("Both people have approved, so the run must finish.")
            else:
                rule = tr("Up to 1000, the manager's approval is enough.")
            approved = trial.resume(True, faults={"paused": rule})
            approved.require_state({"status": "approved"}, tr("Now `status` must be `approved`."))


def check_signature(trial, person, unclear):
    """Try the unclear answers and a refusal. Return a trial that still waits for this person."""
    trial.require_equal(
        tr("question"),
        trial.run.question,
        person,
        tr("The question must be `{person}`.", person=person),
    )
    trial.require(
        trial.run.state.get("status") not in ("approved", "rejected"),
        tr(
            "`{person}` has not answered yet, but `status` already gives a decision.", person=person
        ),
    )
    rule = tr("This answer is neither `True` nor `False`, so ask the same person again.")
    for words in unclear:
        trial = trial.resume(words, outcome="paused", faults={"finished": rule}, question=person)
        trial.require_equal(tr("question"), trial.run.question, person, rule)
        rule = tr("Ask the same person again after an unclear answer, however often that happens.")
    if unclear:
        rule = tr('The text `"True"` is not the value `True`, so ask the same person again.')
        trial = trial.resume("True", outcome="paused", faults={"finished": rule}, question=person)
        trial.require_equal(tr("question"), trial.run.question, person, rule)
        rule = tr(
            "Python counts `1` as equal to `True`, but it is not an approval. Use `isinstance`."
        )
        trial = trial.resume(1, outcome="paused", faults={"finished": rule}, question=person)
        trial.require_equal(tr("question"), trial.run.question, person, rule)
        rule = tr(
            "Only `False` is a refusal. After `0` or an empty text, ask the same person again."
        )
        for empty in (0, ""):
            faults = {"finished": rule}
            trial = trial.resume(empty, outcome="paused", faults=faults, question=person)
            trial.require_equal(tr("question"), trial.run.question, person, rule)
    faults = {"paused": tr("The first refusal ends the run, so nobody is asked after it.")}
    refused = trial.resume(False, faults=faults)
    refused.require_state(
        {"status": "rejected"}, tr("After a refusal, `status` must be `rejected`.")
    )
    return trial
