from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

PLACES = ["transfer", "large_items", "carousel"]
FAULTS = {
    "two_ways_out": "A static edge out of `scan` fires for every bag. Leave it to the router.",
    "unknown_destination": "The router's answer leads nowhere. Spell it as the node is spelt, "
    "and have it among the declared destinations.",
}


def check(answer):
    graph = answer.graph(nodes=["scan", *PLACES])
    for bag in grid(connecting=[False, True], length=[60, 150, 90, 91]) + generated(any_bag):
        place, status, rule = row_for(**bag)
        trial = try_graph(graph, bag, path=["scan", place], faults=FAULTS)
        trial.require_path(rule)
        trial.require_state({"status": status}, f"`{place}` must write the status `{status}`.")
    Case().require(
        set(PLACES) <= {edge.target for edge in graph.wiring.nodes["scan"].ways_out},
        "Every bag arrives, but the next misspelling would be silent too. "
        "Declare the three destinations of `scan`.",
    )


def any_bag(random):
    return {"connecting": random.random() < 0.3, "length": random.randint(20, 250)}


def row_for(connecting, length):
    """Where the bag ends up, its status, and the rule that another path breaks."""
    if connecting:
        return "transfer", "on_next_flight", "A connecting bag goes to `transfer`, however long."
    if length > 90:
        return "large_items", "at_counter", "A bag over 90 cm long goes to `large_items`."
    return "carousel", "on_carousel", "A bag of up to 90 cm, and 90 itself, goes to `carousel`."
