from kit.grading.trials import try_graph

REFUSED = ["handle_review", "tell_author"]
EMPTY = {"message": "", "inbox": ""}


def check(answer):
    graph = answer.graph(nodes=[*REFUSED, "save_draft"])

    trial = try_graph(graph, {"review_result": "No", **EMPTY}, path=REFUSED)
    trial.require(
        trial.path != ["handle_review"],
        "`handle_review` wrote its message, but no edge carries it on to `tell_author`.",
    )
    trial.require_path("For a No, `tell_author` must come after `handle_review`, and nothing else.")
    trial.require_state({"inbox": "Please add sources."}, "The message must end up in `inbox`.")

    trial = try_graph(graph, {"review_result": "Yes", **EMPTY}, path=["save_draft"])
    trial.require_path("A Yes goes to `save_draft` alone.")
