from kit.grading.trials import try_graph
from kit.grading.words import tr

WAYS = {"Yes": "save_draft", "No": "handle_review"}
ORDERS = [["handle_review", "save_draft"], ["save_draft", "handle_review"]]
BY_POSITION = tr("The choice depends on the order of the targets. Choose by name, not by position.")
FAULTS = {TypeError: tr("A selection function returns a list, even if it chooses only one name.")}


def check(answer):
    for result, node in WAYS.items():
        trials = [try_order(answer, targets, result) for targets in ORDERS]
        wrong = [trial for trial in trials if branches(trial) != [node]]
        if len(wrong) == 1:
            wrong[0].fail(BY_POSITION)
        if wrong:
            wrong[0].fail(tr("A {result} must go only to `{node}`.", result=result, node=node))


def try_order(answer, targets, result):
    graph = answer.build(list(targets), nodes=targets)
    given = f"targets={targets}, review_result={result!r}"
    return try_graph(
        graph, {"review_result": result}, given=given, path=[WAYS[result]], faults=FAULTS
    )


def branches(trial):
    return [node for node in trial.run.trace if node in WAYS.values()]
