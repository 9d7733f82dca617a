from collections import Counter

from kit.grading.inputs import grid
from kit.grading.structure import uses_subgraph
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    KeyError: tr("A node read a missing key. A subgraph has only the keys that it is given."),
}


def check(answer):
    graph = answer.graph()
    baskets = [["mug"], ["mug", "tea"], ["mug", "mug"], [], ["tea", "mug", "tea", "spoon"]]
    logs = [[], ["paid"], ["ordered", "paid"], ["shipped", "returned"], ["picked mug"]]
    for order in grid(items=baskets, log=logs):
        picked = [f"picked {item}" for item in order["items"]]
        log = [*order["log"], *picked, f"wrapped {len(picked)}", "labelled", "shipped"]
        trial = try_graph(graph, order, faults=FAULTS)
        got = trial.run.state.get("log")
        trial.require(isinstance(got, list), tr("At the end of the run, `log` must be a list."))
        trial.require_state({"log": log}, why_not(Counter(map(str, got)), Counter(log)))
        trial.require(
            uses_subgraph(trial.run, ["wrap", "label"]),
            tr(
                "The log is right, but a subgraph with the nodes `wrap` and `label` must do the "
                "packing. Add it as a node, or call it from a node."
            ),
        )


def why_not(got, expected):
    if got.keys() - expected.keys():
        return tr("The log has an unexpected entry. Keep the same words, and count all the items.")
    if got - expected:
        return tr(
            "Old entries were added again: a subgraph returns the whole log that it received."
        )
    if expected.keys() - got.keys():
        return tr(
            "Entries are missing. Each node must run, and add to the log without replacing it. "
            "If the subgraph writes a key of its own, an outer node must copy that into `log`."
        )
    if expected - got:
        return tr(
            "Do not remove repeated entries, because some are true. Two mugs give two entries, a "
            "returned order is shipped twice, and an item may be picked again."
        )
    return tr("The entries are right, but they must be in the order in which the work was done.")
