from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

FAULTS = {
    "two_ways_out": "A static edge is no default: it fires whatever the router says. "
    "Remove it, and let the router choose `board`.",
    "unknown_destination": "The router chose something that it has not declared, or that is no "
    "node. Its answers and its `path_map` must agree.",
}


def check(answer):
    # The repair is judged first, so that it gets its own message before `take_bag` exists.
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
        trial.fail("The run ends at `check_pass`. The router must name the usual way as well.")
    if "take_bag" in path and trial.path == ["check_pass", "take_bag"]:
        trial.fail("The bag flies, but its owner does not: nothing leads on from `take_bag`.")
    trial.require_path(rule)
    trial.require_state({"status": status}, f"This path must end with the status `{status}`.")
    if "take_bag" in path:
        trial.require_state({"bag_in_hold": True}, "`take_bag` must write `bag_in_hold` as True.")


def row_for(right_flight, cabin_kilos):
    """The path, the status, and the rule that another path breaks."""
    if not right_flight:
        rule = "A pass for another flight goes to `help_desk` alone, whatever the bag weighs."
        return ["check_pass", "help_desk"], "sent_to_desk", rule
    if cabin_kilos > 8:
        rule = "A bag over 8 kilos goes through `take_bag`, and then its owner boards."
        return ["check_pass", "take_bag", "board"], "on_board", rule
    rule = "A passenger with up to 8 kilos, and 8 itself, goes straight to `board`."
    return ["check_pass", "board"], "on_board", rule
