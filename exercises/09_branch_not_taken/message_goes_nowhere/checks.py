from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

REFUSED = ["handle_review", "tell_author"]
EMPTY = {"message": "", "inbox": ""}


def check(answer):
    graph = answer.graph(nodes=[*REFUSED, "save_draft"])

    trial = try_graph(graph, {"review_result": "No", **EMPTY}, path=REFUSED)
    trial.require(
        trial.path != ["handle_review"],
        tr("`handle_review` wrote its message, but no edge leads from it to `tell_author`."),
    )
    trial.require_path(tr("For a No, only `handle_review` and then `tell_author` must run."))
    trial.require_state(
        {"inbox": "Please add sources."}, tr("At the end, `inbox` must have the message.")
    )
    trial.require(
        "message" in written_by(trial.run, "handle_review")
        and "inbox" in written_by(trial.run, "tell_author"),
        tr("`handle_review` must write `message`, and `tell_author` must copy it to `inbox`."),
    )

    trial = try_graph(graph, {"review_result": "Yes", **EMPTY}, path=["save_draft"])
    trial.require_path(tr("For a Yes, only `save_draft` must run."))
