from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

NODES = ["writer", "reviewer"]
GIVEN = tr("If the settings have an audience, the draft must use it.")
MISSING = tr("With no audience in the settings, the draft is for beginners.")
CASES = [
    ({"audience": "divers"}, "divers", GIVEN),
    ({}, "beginners", MISSING),
    ({"tone": "warm"}, "beginners", MISSING),
    ({"tone": "warm", "audience": "children"}, "children", GIVEN),
]
FAULTS = {
    KeyError: tr("A node read a missing key, so the run failed before it reached `reviewer`.")
}


def check(answer):
    graph = answer.graph(nodes=NODES)
    for settings, audience, rule in CASES:
        trial = try_graph(graph, {"settings": settings}, path=NODES, faults=FAULTS)
        in_turn = [step for step in trial.path if step in NODES]
        trial.require(in_turn == NODES, tr("`reviewer` must run once, after `writer`."))
        trial.require_state({"draft": f"Tide pools for {audience}."}, rule)
        trial.require(
            "draft" in written_by(trial.run, "writer"), tr("`writer` must write the draft.")
        )
