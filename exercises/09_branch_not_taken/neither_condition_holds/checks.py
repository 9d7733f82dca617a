from kit.grading.trials import try_graph

BRANCHES = ["handle_review", "save_draft"]
RESULTS = ["Yes", "No", "Maybe", "no", "yes", "", "Yes, but no"]


def check(answer):
    graph = answer.graph(nodes=BRANCHES)
    for result in RESULTS:
        node = "save_draft" if result == "Yes" else "handle_review"
        trial = try_graph(graph, {"review_result": result}, path=[node])
        taken = [each for each in trial.run.trace if each in BRANCHES]
        trial.require(len(taken) <= 1, "Both branches ran. Exactly one must.")
        if result in ("Yes", "No"):
            trial.require(taken == [node], f"A {result} must go to `{node}`.")
        trial.require(taken, "Your conditions still leave a gap. Make one branch the default.")
        trial.require(
            taken == [node],
            "The default must be the careful way: only exactly `Yes` goes to `save_draft`.",
        )
