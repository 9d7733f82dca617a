from kit.grading.inputs import value_in
from kit.grading.structure import loops
from kit.grading.trials import try_graph

LIMIT = 3


def check(answer):
    for first_good_draft in [1, 2, 3, None]:
        check_loop(answer, first_good_draft)


def check_loop(answer, first_good_draft):
    calls = []

    def writer(state):
        calls.append("writer")
        return {"round": value_in(state, "round") + 1}

    def reviewer(state):
        calls.append("reviewer")
        return {"review_result": "Yes" if value_in(state, "round") == first_good_draft else "No"}

    graph = answer.build(writer, reviewer, nodes=["save_draft"])
    check_run(graph, calls, first_good_draft, "The reviewer said No, but no new draft was written.")
    calls.clear()
    too_few = "A second run of the same graph wrote too few drafts. Count them in the state."
    check_run(graph, calls, first_good_draft, too_few)


def check_run(graph, calls, first_good_draft, too_few):
    accepts = f"draft {first_good_draft}" if first_good_draft else "no draft"
    wanted = first_good_draft or LIMIT
    trial = try_graph(
        graph,
        {"round": 0},
        given=f"a reviewer who accepts {accepts}",
        path=["writer", "reviewer"] * wanted,
        calls=calls,
        outcome=("finished", "step_limit"),
    )
    drafts, saves = calls.count("writer"), trial.run.trace.count("save_draft")
    trial.require(
        calls.count("reviewer") <= drafts,
        "The same draft was reviewed again. The edge back must lead to `writer`.",
    )
    trial.require(drafts >= wanted, too_few)
    trial.require(
        trial.run.outcome == "finished", "The loop has no limit. Stop after three drafts."
    )
    trial.require(drafts <= LIMIT, "That is more than three drafts. After the third, `round` is 3.")
    trial.require_path("Review each draft once, and stop at the first Yes.")
    if first_good_draft:
        trial.require(saves == 1, "An accepted draft must go to `save_draft`, once.")
    else:
        trial.require(saves == 0, "A draft that was never accepted must not be saved.")
    trial.require(
        loops(trial.run, wanted), "An edge must lead back to `writer` for each new draft."
    )
