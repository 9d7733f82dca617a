from kit.grading.shared_values import require_separate_runs
from kit.grading.trials import try_graph
from kit.grading.words import tr

NIGHTS = [
    {"Hill Road": 12, "Mill Lane": 2},
    {"Hill Road": 3, "Mill Lane": 2},
    {"Quay": 5, "Park Way": 4, "Ring Road": 30, "Old Street": 6},
    {"Quay": 0},
    {},
]


def check(answer):
    graph = answer.graph(nodes=["plough", "write_report"])
    for snow in NIGHTS:
        roads = sorted(road for road, depth in snow.items() if depth >= 5)
        trial = try_graph(graph, {"snow": snow})
        run = trial.run
        trial.require_equal(
            "bill",
            run.state.get("bill", 0),
            80 * len(roads),
            tr("The bill must be 80 for each road that has 5 centimetres of snow or more."),
        )
        trial.require_equal(
            "cleared",
            sorted(run.state.get("cleared", []), key=str),
            roads,
            tr("`cleared` must list each road that was cleared, once."),
        )
        trial.require_state(
            {"report": f"Roads cleared: {len(roads)}"},
            tr("Every run must end with a report that counts the cleared roads."),
        )
        trial.require(run.trace.count("write_report") == 1, tr("`write_report` must run once."))
        trial.require(
            max(step.nodes.count("plough") for step in run.steps)
            == run.trace.count("plough")
            == len(roads),
            tr("There must be one run of `plough` for each road that needs it, all in one step."),
        )
    require_separate_runs(
        graph,
        {"snow": {"Quay": 5}},
        {"cleared": ["Quay"], "bill": 80, "report": "Roads cleared: 1"},
        other={"snow": {"Hill Road": 12, "Ring Road": 30}},
        cause=tr("Two runs at the same time mixed their values. Keep no value outside the state."),
    )
