from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "two_ways_out": tr(
        "`reserve` has two ways out, and the run takes both. Keep only a `goto` or only a router."
    ),
    "state_mutated": tr("A key that you set on `state` is lost. The node must return it."),
    "unknown_destination": tr("`reserve` chose a name that is unknown. Check its spelling."),
}


def check(answer):
    graph = answer.graph(nodes=["reserve", "cook", "offer_rest"])
    for order in grid(wanted=[2, 1], left=[10, 1, 0, 3, 2]) + generated(any_order):
        path, status, rule = row_for(**order)
        left = order["left"] - order["wanted"] if "cook" in path else order["left"]
        trial = try_graph(graph, order, path=path, faults=FAULTS)
        if "cook" in path and trial.path != path and trial.run.state.get("left") == left:
            trial.fail(
                tr(
                    "The portions were reserved, but not cooked. A router sees `left` after "
                    "`reserve` has lowered it. Decide in the node, which still knows the old "
                    "number."
                )
            )
        trial.require_path(rule)
        trial.require_state(
            {"status": status}, tr("This path must end with the status `{status}`.", status=status)
        )
        trial.require_state(
            {"left": left}, tr("`left` must go down by `wanted`, and only if the dish is cooked.")
        )
        trial.require(
            written_by(trial.run, "reserve").get("left", order["left"]) == left,
            tr("`left` is right, but `reserve` must be the node that lowers it."),
        )
        trial.require(
            written_by(trial.run, path[-1]).get("status") == status,
            tr("The status is right, but `{node}` must be the node that writes it.", node=path[-1]),
        )
    Case().require(
        {"cook", "offer_rest"} <= {edge.target for edge in graph.wiring.nodes["reserve"].ways_out},
        tr(
            "The runs are right, but the picture does not show where `reserve` can go. "
            "Declare `cook` and `offer_rest` as its destinations."
        ),
    )


def any_order(random):
    return {"wanted": random.randint(1, 8), "left": random.randint(0, 12)}


def row_for(wanted, left):
    """The path, the status, and the rule that another path breaks."""
    if left == wanted:
        return ["reserve", "cook"], "cooking", tr("If `left` equals `wanted`, go to `cook`.")
    if left > wanted:
        return ["reserve", "cook"], "cooking", tr("With enough portions, go to `cook`.")
    if left:
        return (
            ["reserve", "offer_rest"],
            "offered",
            tr("With too few portions, go to `offer_rest`."),
        )
    return ["reserve"], "sold_out", tr("With no portions at all, the run must end at `reserve`.")
