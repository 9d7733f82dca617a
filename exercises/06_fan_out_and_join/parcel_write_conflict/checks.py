from kit.grading.inputs import grid
from kit.grading.structure import joins, written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

PATH = [["weigh", "measure"], "decide"]
FAULTS = {
    "write_conflict": tr(
        "Both branches write the same key in one step, and that key has no reducer."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["weigh", "measure", "decide"])
    parcels = grid(kilos=[5, 30, 20, 21], length=[40, 150, 120, 121], problems=[[], ["no address"]])
    for parcel in parcels:
        check_parcel(graph, parcel)
    check_each_branch_works(graph)


def check_parcel(graph, parcel):
    trial = try_graph(graph, parcel, path=PATH, faults=FAULTS)
    trial.require(
        any({"weigh", "measure"} <= set(step.nodes) for step in trial.run.steps),
        tr("`weigh` and `measure` must still run in the same step."),
    )
    expected = problems_of(**parcel)
    got = trial.run.state.get("problems")
    trial.require(isinstance(got, list), tr("`problems` must end as a list."))
    got = sorted(got, key=str)
    trial.require_equal("problems", got, expected, why_not(got, expected))
    trial.require_equal(
        "status",
        written_by(trial.run, "decide").get("status"),
        "refused" if expected else "accepted",
        tr(
            "The problems are right, but `decide` must write the `status` after it has all of them."
        ),
    )
    trial.require(
        joins(trial.run, "decide", ["weigh", "measure"]),
        tr("`decide` must run once, and edges must lead to it from both `weigh` and `measure`."),
    )


def check_each_branch_works(graph):
    """A branch that applies its rule writes something different for a parcel that breaks it."""
    good = {"kilos": 5, "length": 40, "problems": []}
    usual = try_graph(graph, good).run
    for node, change in {"weigh": {"kilos": 30}, "measure": {"length": 150}}.items():
        trial = try_graph(graph, good | change, path=PATH)
        trial.require(
            written_by(trial.run, node) != written_by(usual, node),
            tr(
                "The result is right, but `{node}` must still find its own problem and write it.",
                node=node,
            ),
        )


def problems_of(kilos, length, problems):
    found = {"too heavy": kilos > 20, "too long": length > 120}
    return sorted(problems + [problem for problem, holds in found.items() if holds])


def why_not(got, expected):
    if any(problem not in expected for problem in got):
        return tr(
            "Keep the rules: over 20 kilos is `too heavy`, and a length over 120 is `too long`."
        )
    if any(got.count(problem) > 1 for problem in got):
        return tr(
            "A problem is listed twice. The reducer keeps old ones, so return only what is new."
        )
    return tr("A problem was lost. Keep those of the input, and those that each branch finds.")
