from kit.grading.inputs import value_in
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import tr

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
    check_run(
        graph, calls, first_good_draft, tr("The reviewer said No, but no new draft was written.")
    )
    calls.clear()
    too_few = tr("A second run of the same graph wrote too few drafts. Count them in the state.")
    check_run(graph, calls, first_good_draft, too_few)


def check_run(graph, calls, first_good_draft, too_few):
    if first_good_draft:
        given = tr("a reviewer who accepts draft {number}", number=first_good_draft)
    else:
        given = tr("a reviewer who accepts no draft")
    wanted = first_good_draft or LIMIT
    trial = try_graph(
        graph,
        {"round": 0},
        given=given,
        path=["writer", "reviewer"] * wanted,
        calls=calls,
        outcome=("finished", "step_limit"),
    )
    drafts, saves = calls.count("writer"), trial.run.trace.count("save_draft")
    trial.require(
        calls.count("reviewer") <= drafts,
        tr("The same draft was reviewed again. The edge back must lead to `writer`."),
    )
    trial.require(drafts >= wanted, too_few)
    trial.require(
        trial.run.outcome == "finished", tr("The loop has no limit. Stop after three drafts.")
    )
    trial.require(
        drafts <= LIMIT, tr("That is more than three drafts. After the third, `round` is 3.")
    )
    trial.require_path(tr("Review each draft once, and stop at the first Yes."))
    if first_good_draft:
        trial.require(saves == 1, tr("An accepted draft must go to `save_draft`, once."))
    else:
        trial.require(saves == 0, tr("A draft that was never accepted must not be saved."))
    trial.require(
        loops(trial.run, wanted), tr("An edge must lead back to `writer` for each new draft.")
    )
