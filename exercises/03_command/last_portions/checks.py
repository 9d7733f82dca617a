from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

FAULTS = {
    "two_ways_out": "A `goto` does not cancel a static edge: both fire. Remove the edge.",
    "state_mutated": "Setting a key of `state` is lost. Return the write, in `update`.",
    "unknown_destination": "`reserve` chose a name that leads nowhere. Check its spelling.",
}


def check(answer):
    graph = answer.graph(nodes=["reserve", "cook", "offer_rest"])
    for order in grid(wanted=[2, 1], left=[10, 1, 0, 3, 2]) + generated(any_order):
        path, status, rule = row_for(**order)
        left = order["left"] - order["wanted"] if "cook" in path else order["left"]
        trial = try_graph(graph, order, path=path, faults=FAULTS)
        if "cook" in path and trial.path != path and trial.run.state.get("left") == left:
            trial.fail(
                "The portions were taken, but not cooked. A router sees `left` after "
                "`reserve` has lowered it: decide in the node, which knows the old number."
            )
        trial.require_path(rule)
        trial.require_state({"status": status}, f"This path must end with the status `{status}`.")
        trial.require_state(
            {"left": left}, "`left` goes down by `wanted` when the dish is cooked, and only then."
        )
        _, written = trial.run.steps[0].updates[0]
        trial.require(
            written.get("left", order["left"]) == left,
            "`reserve` itself must take the portions off `left`, and not a later node.",
        )
    Case().require(
        {"cook", "offer_rest"} <= {edge.target for edge in graph.wiring.nodes["reserve"].ways_out},
        "The runs are right, but the picture has no arrows out of `reserve`. "
        "Declare `cook` and `offer_rest` among its destinations.",
    )


def any_order(random):
    return {"wanted": random.randint(1, 8), "left": random.randint(0, 12)}


def row_for(wanted, left):
    """The path, the status, and the rule that another path breaks."""
    if left == wanted:
        return ["reserve", "cook"], "cooking", "Exactly enough is enough: cook the last portions."
    if left > wanted:
        return ["reserve", "cook"], "cooking", "With enough portions, the order goes to `cook`."
    if left:
        return ["reserve", "offer_rest"], "offered", "Some, but not enough, goes to `offer_rest`."
    return ["reserve"], "sold_out", "With no portions at all, the run ends at `reserve`."
