from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "two_ways_out": tr(
        "The run takes both a static edge and a router's edge. Keep only the router."
    ),
    "unknown_destination": tr(
        "A router returned a value that leads to no node. `True` and `False` "
        "are not nodes. Map them to nodes with a dict, with no quotes around the keys."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["badge", "scan", "search", "clear"])
    travellers = grid(crew=[False, True], metal_grams=[10, 200, 49, 50])
    for traveller in travellers + generated(any_traveller):
        path, rule = row_for(**traveller)
        trial = try_graph(graph, traveller, path=path, faults=FAULTS)
        trial.require(
            trial.path[:1] == path[:1],
            tr(
                "The first node is wrong. "
                "Choose it at `START`: `badge` for crew, `scan` for others."
            ),
        )
        trial.require(
            trial.path != path[:-1],
            tr("The run stops at `{node}`. Add an edge to `clear`.", node=path[-2]),
        )
        trial.require_path(rule)
        trial.require_state(
            {"status": "cleared"},
            tr("The state needs a key `status`, and it must end as `cleared`."),
        )
        writers = [node for node in path if written_by(trial.run, node).get("status") == "cleared"]
        trial.require_equal(
            tr("writers"), writers, ["clear"], tr("Only `clear` may write the status `cleared`.")
        )


def any_traveller(random):
    return {"crew": random.random() < 0.2, "metal_grams": random.randint(0, 150)}


def row_for(crew, metal_grams):
    """The path, and the rule that another path breaks."""
    if crew:
        return ["badge", "clear"], tr("The crew must go from `badge` straight to `clear`.")
    if metal_grams >= 50:
        return ["scan", "search", "clear"], tr("With 50 grams or more, `search` must run.")
    return ["scan", "clear"], tr("With less than 50 grams, `search` must not run.")
