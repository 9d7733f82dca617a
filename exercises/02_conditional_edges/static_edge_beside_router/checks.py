from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "two_ways_out": tr(
        "A static edge is always taken, whatever the router returns. "
        "Remove it, and let the router choose `board`."
    ),
    "unknown_destination": tr(
        "The router returned a value that is not declared, or is not a node. "
        "Everything that it can return must be in its `path_map`."
    ),
}


def check(answer):
    # The fix is judged first, so that it gets its own message before `take_bag` exists.
    check_passenger(answer.graph(), right_flight=False, cabin_kilos=5)
    check_passenger(answer.graph(), right_flight=True, cabin_kilos=5)
    graph = answer.graph(nodes=["take_bag"])
    passengers = grid(right_flight=[True, False], cabin_kilos=[12, 8, 9, 0])
    for passenger in passengers + generated(any_passenger):
        check_passenger(graph, **passenger)


def any_passenger(random):
    return {"right_flight": random.random() < 0.8, "cabin_kilos": random.randint(0, 25)}


def check_passenger(graph, **passenger):
    path, status, rule = row_for(**passenger)
    trial = try_graph(graph, passenger, path=path, faults=FAULTS)
    if trial.path == ["check_pass"]:
        trial.fail(tr("The run ends at `check_pass`. The router must also choose the usual node."))
    if "take_bag" in path and trial.path == ["check_pass", "take_bag"]:
        trial.fail(
            tr("The passenger never boards, because no edge leads from `take_bag` to `board`.")
        )
    trial.require_path(rule)
    trial.require_state(
        {"status": status}, tr("The final status must be `{status}`.", status=status)
    )
    trial.require(
        written_by(trial.run, path[-1]).get("status") == status,
        tr("The status is right, but `{node}` must be the node that writes it.", node=path[-1]),
    )
    check_bag(trial, path)


def check_bag(trial, path):
    if "take_bag" not in path:
        trial.require(
            not trial.run.state.get("bag_in_hold"),
            tr(
                "This passenger keeps the bag, but `bag_in_hold` is True. "
                "Only `take_bag` may set it."
            ),
        )
        return
    trial.require_state({"bag_in_hold": True}, tr("After `take_bag`, `bag_in_hold` must be True."))
    trial.require(
        written_by(trial.run, "take_bag").get("bag_in_hold") is True,
        tr("`bag_in_hold` is True, but `take_bag` must be the node that writes it."),
    )


def row_for(right_flight, cabin_kilos):
    """The path, the status, and the rule that another path breaks."""
    if not right_flight:
        rule = tr("A passenger for another flight must go only to `help_desk`, with any bag.")
        return ["check_pass", "help_desk"], "sent_to_desk", rule
    if cabin_kilos > 8:
        rule = tr("With a bag of over 8 kilos, a passenger must go to `take_bag` and then `board`.")
        return ["check_pass", "take_bag", "board"], "on_board", rule
    rule = tr("With a bag of 8 kilos or less, a passenger must go straight to `board`.")
    return ["check_pass", "board"], "on_board", rule
