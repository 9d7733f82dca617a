from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

FAULTS = {
    "two_ways_out": "A static edge stands beside a router, and both fire. Keep only the router.",
    "unknown_destination": "A router's answer leads nowhere. `True` and `False` are not nodes: "
    "a dict as the `path_map` says where each one goes, with no quotes around the keys.",
}


def check(answer):
    graph = answer.graph(nodes=["badge", "scan", "search", "clear"])
    travellers = grid(crew=[False, True], metal_grams=[10, 200, 49, 50])
    for traveller in travellers + generated(any_traveller):
        path, rule = row_for(**traveller)
        trial = try_graph(graph, traveller, path=path, faults=FAULTS)
        trial.require(
            trial.path[:1] == path[:1],
            "The first node is wrong. Choose it at `START`: `badge` for crew, `scan` for others.",
        )
        trial.require(
            trial.path != path[:-1], f"The run stops at `{path[-2]}`. Lead it on to `clear`."
        )
        trial.require_path(rule)
        trial.require_state(
            {"status": "cleared"}, "`clear` must write `cleared`, to a `status` that the state has."
        )


def any_traveller(random):
    return {"crew": random.random() < 0.2, "metal_grams": random.randint(0, 150)}


def row_for(crew, metal_grams):
    """The path, and the rule that another path breaks."""
    if crew:
        return ["badge", "clear"], "Crew go from `badge` to `clear`, whatever they carry."
    if metal_grams >= 50:
        return ["scan", "search", "clear"], "50 grams or more means `search`, and then `clear`."
    return ["scan", "clear"], "Under 50 grams there is no alarm, and so no `search`."
