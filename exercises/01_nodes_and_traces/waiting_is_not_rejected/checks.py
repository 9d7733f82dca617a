from kit.grading.trials import try_graph

FAULTS = {
    "step_limit": "The run never ends. No answer can arrive during a run, so let it finish.",
    "state_mutated": "Setting the status in place has no effect. A node must return its changes.",
    "unknown_destination": (
        "The router must return a node's name or `END`, and that must be in the router's list."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["ask_manager", "book", "decline"])
    check_waiting(graph)
    check_answered(graph, False, "a refusal", "decline", "rejected")
    check_answered(graph, True, "an approval", "book", "booked")


def request(graph, approval, path=None):
    """The path is only shown and not compared, because the learner may add a node."""
    trial = try_graph(graph, {"approval": approval}, path=path, faults=FAULTS)
    trial.require(trial.path[:1] == ["ask_manager"], "Every run must start at `ask_manager`.")
    return trial


def check_waiting(graph):
    trial = request(graph, None, ["ask_manager"])
    trial.require(
        "decline" not in trial.run.trace,
        "`decline` ran and sent its letter, but the manager has not answered yet.",
    )
    trial.require(
        "book" not in trial.run.trace,
        "`book` ran and booked the holiday, but the manager has not answered yet.",
    )
    request(graph, None).require_state(
        {"status": "waiting_human"},
        "The run ends at the right place, but a node must write the status `waiting_human`.",
    )


def check_answered(graph, approval, what, node, status):
    trial = request(graph, approval, ["ask_manager", node])
    acted = [name for name in trial.run.trace if name in ("book", "decline")]
    trial.require(acted, f"After {what}, `{node}` must run. Only `None` means waiting.")
    trial.require(acted == [node], f"After {what}, only `{node}` must run, and only once.")
    request(graph, approval).require_state(
        {"status": status}, f"After {what}, the final status must be `{status}`."
    )
