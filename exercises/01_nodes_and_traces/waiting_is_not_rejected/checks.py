from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "step_limit": tr("The run never ends. No answer can arrive during a run, so let it finish."),
    "state_mutated": tr(
        "Setting the status in place has no effect. A node must return its changes."
    ),
    "unknown_destination": tr(
        "The router must return a node's name or `END`, and that must be in the router's list."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["ask_manager", "book", "decline"])
    check_waiting(graph)
    check_refusal(graph)
    check_approval(graph)


def request(graph, approval, path=None):
    """The path is only shown and not compared, because the learner may add a node."""
    trial = try_graph(graph, {"approval": approval}, path=path, faults=FAULTS)
    trial.require(trial.path[:1] == ["ask_manager"], tr("Every run must start at `ask_manager`."))
    return trial


def check_waiting(graph):
    trial = request(graph, None, ["ask_manager"])
    trial.require(
        "decline" not in trial.run.trace,
        tr("`decline` ran and sent its letter, but the manager has not answered yet."),
    )
    trial.require(
        "book" not in trial.run.trace,
        tr("`book` ran and booked the holiday, but the manager has not answered yet."),
    )
    request(graph, None).require_state(
        {"status": "waiting_human"},
        tr("The run ends at the right place, but a node must write the status `waiting_human`."),
    )


def check_refusal(graph):
    trial = request(graph, False, ["ask_manager", "decline"])
    acted = actions_in(trial)
    trial.require(acted, tr("After a refusal, `decline` must run. Only `None` means waiting."))
    trial.require(
        acted == ["decline"], tr("After a refusal, only `decline` must run, and only once.")
    )
    request(graph, False).require_state(
        {"status": "rejected"}, tr("After a refusal, the final status must be `rejected`.")
    )


def check_approval(graph):
    trial = request(graph, True, ["ask_manager", "book"])
    acted = actions_in(trial)
    trial.require(acted, tr("After an approval, `book` must run. Only `None` means waiting."))
    trial.require(acted == ["book"], tr("After an approval, only `book` must run, and only once."))
    request(graph, True).require_state(
        {"status": "booked"}, tr("After an approval, the final status must be `booked`.")
    )


def actions_in(trial):
    return [name for name in trial.run.trace if name in ("book", "decline")]
