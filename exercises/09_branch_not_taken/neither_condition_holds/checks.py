from kit.grading.trials import try_graph
from kit.grading.words import tr

BRANCHES = ["handle_review", "save_draft"]
RESULTS = ["Yes", "No", "Maybe", "no", "yes", "", "Yes, but no", "Yes "]


def check(answer):
    graph = answer.graph(nodes=BRANCHES)
    for result in RESULTS:
        node = "save_draft" if result == "Yes" else "handle_review"
        trial = try_graph(graph, {"review_result": result}, path=[node])
        taken = [each for each in trial.run.trace if each in BRANCHES]
        trial.require(len(taken) <= 1, tr("Both branches ran. Exactly one must run."))
        if result in ("Yes", "No"):
            trial.require(
                taken == [node], tr("A {result} must go to `{node}`.", result=result, node=node)
            )
        trial.require(taken, tr("No condition is true for this text. Make one branch the default."))
        trial.require(
            taken == [node],
            tr(
                "Only exactly `Yes` may go to `save_draft`. Any other text goes to `handle_review`."
            ),
        )
