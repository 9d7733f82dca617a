from kit.grading.inputs import grid
from kit.grading.structure import joins, written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

CHECKS = ["identity", "guarantor", "countersign", "pets"]
FAULTS = {
    "unknown_destination": tr(
        "The router returned a name that is not declared, or is not a node. Check the spelling, "
        "and add it to the list of destinations in `add_conditional_edges`."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["identity", "guarantor", "countersign", "decide"])
    for applicant in grid(student=[False, True], pet=[False, True]):
        first = ["identity"] + ["guarantor"] * applicant["student"] + ["pets"] * applicant["pet"]
        later = ["countersign"] * applicant["student"]
        trial = try_graph(graph, applicant, path=[first, *later, "decide"], faults=FAULTS)
        check_who_ran(trial, first + later)

        step_of = {node: n for n, step in enumerate(trial.run.steps) for node in step.nodes}
        trial.require(
            len({step_of[node] for node in first}) == 1,
            tr(
                "`identity`, `guarantor` and `pets`, where they are needed, "
                "must run in the same step."
            ),
        )
        trial.require(
            all(joins(trial.run, node, ["guarantor"]) for node in later),
            tr("`countersign` must come after `guarantor`, with an edge between them."),
        )
        trial.require_state(
            {"report": sorted(first + later)},
            tr("`decide` must run after all the checks, and report every one of them."),
        )
        for node in first + later:
            trial.require(
                written_by(trial.run, node).get("done") == [node],
                tr("`{node}` must add its own name to `done`, and nothing else.", node=node),
            )
            trial.require(
                joins(trial.run, "decide", [node]),
                tr(
                    "No edge leads from `{node}` to `decide`. Every branch must end at the join.",
                    node=node,
                ),
            )


def check_who_ran(trial, needed):
    trace = trial.run.trace
    for node in CHECKS:
        if node in needed:
            trial.require(
                node in trace, tr("This applicant needs `{node}`, which did not run.", node=node)
            )
            trial.require(trace.count(node) == 1, tr("`{node}` must run only once.", node=node))
        else:
            trial.require(
                node not in trace,
                tr("`{node}` ran for an applicant who does not need it.", node=node),
            )
    if "decide" not in trace:
        trial.require(
            not trial.run.wiring.barriers,
            tr(
                "The barrier never opened. It waits for every node in its list, even one that the "
                "router skipped."
            ),
        )
        trial.fail(tr("`decide` never ran, because none of this applicant's branches leads to it."))
    trial.require(
        trace.count("decide") == 1,
        tr(
            "`decide` ran more than once, because the branches have different lengths. Make it a "
            "deferred node. A barrier over the checks would not open when one of them is skipped."
        ),
    )
