from kit.grading.trials import try_graph

NODES = ["writer", "reviewer"]
GIVEN = "An audience that is given must be used in the draft."
MISSING = "With no audience in the settings, the draft is for beginners."
CASES = [
    ({"audience": "divers"}, "divers", GIVEN),
    ({}, "beginners", MISSING),
    ({"tone": "warm"}, "beginners", MISSING),
    ({"tone": "warm", "audience": "children"}, "children", GIVEN),
]
FAULTS = {KeyError: "A node failed on a missing key, so the run never got as far as the reviewer."}


def check(answer):
    graph = answer.graph(nodes=NODES)
    for settings, audience, rule in CASES:
        trial = try_graph(graph, {"settings": settings}, path=NODES, faults=FAULTS)
        in_turn = [step for step in trial.path if step in NODES]
        trial.require(in_turn == NODES, "`reviewer` must run once, after `writer`.")
        trial.require_state({"draft": f"Tide pools for {audience}."}, rule)
