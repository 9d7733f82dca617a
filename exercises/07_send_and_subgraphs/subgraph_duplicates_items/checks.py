from collections import Counter

from kit.grading.inputs import grid
from kit.grading.trials import try_graph

FAULTS = {
    KeyError: "A node read a key that is not there. A subgraph has only the keys that it is given.",
}


def check(answer):
    graph = answer.graph()
    baskets = [["mug"], ["mug", "tea"], ["mug", "mug"], [], ["tea", "mug", "tea", "spoon"]]
    logs = [[], ["paid"], ["ordered", "paid"], ["shipped", "returned"]]
    for order in grid(items=baskets, log=logs):
        picked = [f"picked {item}" for item in order["items"]]
        log = [*order["log"], *picked, f"wrapped {len(picked)}", "labelled", "shipped"]
        trial = try_graph(graph, order, faults=FAULTS)
        got = trial.run.state.get("log")
        trial.require(isinstance(got, list), "`log` must end as a list.")
        trial.require_state({"log": log}, why_not(Counter(map(str, got)), Counter(log)))


def why_not(got, expected):
    if got.keys() - expected.keys():
        return "The log has an entry that it should not. Keep the wording, and count all the items."
    if got - expected:
        return "Old entries were added again: a subgraph hands back all of the log that it got."
    if expected.keys() - got.keys():
        return (
            "Entries are missing: each node must run, and add to the log without replacing it. "
            "If the subgraph writes a key of its own, an outer node must copy that into `log`."
        )
    if expected - got:
        return (
            "Two mugs are picked twice, and a returned order is shipped twice. "
            "Dropping repeats loses true entries with the false ones."
        )
    return "The entries are right, but they must stand in the order in which the work was done."
