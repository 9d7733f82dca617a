from kit.grading.inputs import grid
from kit.grading.trials import try_graph

FAULTS = {
    "write_conflict": "Both branches write one key in one step, and that key has no reducer.",
}


def check(answer):
    graph = answer.graph(nodes=["weigh", "measure"])
    parcels = grid(kilos=[5, 30, 20, 21], length=[40, 150, 120, 121], problems=[[], ["no address"]])
    for parcel in parcels:
        trial = try_graph(graph, parcel, faults=FAULTS)
        trial.require(
            any({"weigh", "measure"} <= set(step.nodes) for step in trial.run.steps),
            "`weigh` and `measure` must still run in the same step.",
        )
        expected = problems_of(**parcel)
        got = trial.run.state.get("problems")
        trial.require(isinstance(got, list), "`problems` must end as a list.")
        got = sorted(got, key=str)
        trial.require_equal("problems", got, expected, why_not(got, expected))
        trial.require_state(
            {"status": "refused" if expected else "accepted"},
            "The problems are right, but `status` must be decided once they are all in.",
        )


def problems_of(kilos, length, problems):
    found = {"too heavy": kilos > 20, "too long": length > 120}
    return sorted(problems + [problem for problem, holds in found.items() if holds])


def why_not(got, expected):
    if any(problem not in expected for problem in got):
        return "Keep the rules: over 20 kilos is `too heavy`, and a length over 120 is `too long`."
    if any(got.count(problem) > 1 for problem in got):
        return "A problem is listed twice. The reducer keeps the old ones: return only what is new."
    return "A problem was lost. Keep those of the input, and those that each branch finds."
