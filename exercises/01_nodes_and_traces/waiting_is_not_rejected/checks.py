from kit.grading.trials import try_graph

FAULTS = {
    "step_limit": "The run goes round and round. No answer can arrive during a run: let it finish.",
    "state_mutated": "Setting `state.status` changes nothing. A node must return what it writes.",
    "unknown_destination": (
        "The router's answer must be a node or `END`, and be in the list of its destinations."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["ask_manager", "book", "decline"])
    check_waiting(request(graph, None))
    check_answered(request(graph, False), "A refusal", "decline", "rejected")
    check_answered(request(graph, True), "An approval", "book", "booked")


def request(graph, approval):
    trial = try_graph(graph, {"approval": approval}, faults=FAULTS)
    trial.require(trial.path[:1] == ["ask_manager"], "Every run must start at `ask_manager`.")
    return trial


def check_waiting(trial):
    trial.require(
        "decline" not in trial.run.trace,
        "Waiting is not rejected: `decline` ran and sent its letter, though nobody has said no.",
    )
    trial.require(
        "book" not in trial.run.trace,
        "Waiting is not approved either: `book` ran, though nobody has said yes.",
    )
    trial.require_state(
        {"status": "waiting_human"},
        "The run stops in time, but a node must write the status `waiting_human`.",
    )


def check_answered(trial, what, node, status):
    acted = [name for name in trial.run.trace if name in ("book", "decline")]
    trial.require(acted, f"{what} is an answer, so `{node}` must run. Only `None` waits.")
    trial.require(acted == [node], f"{what} must run `{node}` once, and not the other node.")
    trial.require_state({"status": status}, f"{what} must end with the status `{status}`.")
