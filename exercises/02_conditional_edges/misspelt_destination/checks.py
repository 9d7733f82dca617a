from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

PLACES = ["transfer", "large_items", "carousel"]
FAULTS = {
    "two_ways_out": tr("A static edge out of `scan` is taken for every bag. Use only the router."),
    "unknown_destination": tr(
        "The router returned a name that leads to no node. Spell it exactly "
        "like the node's name, and include it in the declared destinations."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["scan", *PLACES])
    for bag in grid(connecting=[False, True], length=[60, 150, 90, 91]) + generated(any_bag):
        place, status, rule = row_for(**bag)
        trial = try_graph(graph, bag, path=["scan", place], faults=FAULTS)
        trial.require_path(rule)
        trial.require_state(
            {"status": status}, tr("The final status must be `{status}`.", status=status)
        )
        trial.require(
            written_by(trial.run, place).get("status") == status,
            tr("The status is right, but `{place}` must be the node that writes it.", place=place),
        )
    check_declared(graph.wiring.nodes["scan"])


def check_declared(scan):
    Case().require(
        set(PLACES) <= {edge.target for edge in scan.ways_out},
        tr(
            "Every bag arrives, but another spelling mistake would still give no error. "
            "Declare the router's three destinations."
        ),
    )
    Case().require(
        scan.routers and all(router.paths for router in scan.routers),
        tr(
            "Declare the destinations on the router itself, with a list, a dict or a `Literal`. "
            "Only then is the name that it returns checked."
        ),
    )


def any_bag(random):
    return {"connecting": random.random() < 0.3, "length": random.randint(20, 250)}


def row_for(connecting, length):
    """Where the bag ends up, its status, and the rule that another path breaks."""
    if connecting:
        return "transfer", "on_next_flight", tr("Every connecting bag must go to `transfer`.")
    if length > 90:
        return "large_items", "at_counter", tr("A length of over 90 must go to `large_items`.")
    return "carousel", "on_carousel", tr("A length of 90 or less must go to `carousel`.")
