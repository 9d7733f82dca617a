from kit.grading.inputs import grid
from kit.grading.trials import try_graph

CHECKS = ["identity", "guarantor", "countersign", "pets"]
FAULTS = {
    "unknown_destination": (
        "The router chose a name that it may not. Check the spelling, and add it to the list of "
        "destinations in `add_conditional_edges`."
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
            "`identity`, `guarantor` and `pets`, where they are needed, must run in the same step.",
        )
        trial.require(
            all(step_of[node] > step_of["guarantor"] for node in later),
            "`countersign` must come after `guarantor`.",
        )
        trial.require_state(
            {"report": sorted(first + later)},
            "`decide` must run after all the checks, and report every one of them.",
        )


def check_who_ran(trial, needed):
    trace = trial.run.trace
    for node in CHECKS:
        if node in needed:
            trial.require(node in trace, f"This applicant needs `{node}`, which did not run.")
            trial.require(trace.count(node) == 1, f"`{node}` must run only once.")
        else:
            trial.require(node not in trace, f"`{node}` ran for an applicant who does not need it.")
    if "decide" not in trace:
        trial.require(
            not trial.run.wiring.barriers,
            "The barrier never opened: a list edge waits for every node in it, skipped or not.",
        )
        trial.fail("`decide` never ran: no branch that this applicant takes leads to it.")
    trial.require(
        trace.count("decide") == 1,
        "`decide` ran more than once: the branches differ in length, and it ran for each arrival.",
    )
