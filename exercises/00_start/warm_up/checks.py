from kit.grading.trials import try_graph
from kit.grading.words import tr

MORNING = ["wake_up", "get_dressed", "leave_home"]


def check(answer):
    trial = try_graph(
        answer.graph(nodes=MORNING),
        {"wearing": "pyjamas"},
        path=MORNING,
        faults={"step_limit": tr("The edges form a loop, so the run never ends.")},
    )
    trace = trial.run.trace
    trial.require(
        "get_dressed" in trace, tr("You never get dressed: no edge leads to `get_dressed`.")
    )
    trial.require(
        all(len(step.nodes) == 1 for step in trial.run.steps),
        tr(
            "Two edges leave the same node, and the run takes both. "
            "Remove the one that skips a node."
        ),
    )
    trial.require("leave_home" in trace, tr("You never leave: no edge leads to `leave_home`."))
    trial.require_path(tr("Wake up first, then get dressed, and only then leave home."))
    trial.require_state({"wearing": "clothes"}, tr("`get_dressed` must still write `clothes`."))
