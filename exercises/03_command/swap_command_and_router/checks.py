from kit.grading.cases import Case
from kit.grading.inputs import generated, grid
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "two_ways_out": tr(
        "A node has two ways out, and the run takes both. Keep only its router or only its `goto`."
    ),
    "state_mutated": tr("A key that you set on `state` is lost. The node must return it."),
}
WRITERS = {"price": "take_order", "vehicle": "dispatch"}


def check(answer):
    graph = answer.graph(nodes=["take_order", "dispatch", "counter", "deliver", "apologise"])
    orders = grid(pizzas=[2], collect=[False, True], km=[2, 5, 12, 3, 4, 8, 9])
    for order in orders + generated(any_order):
        path, state = as_before(**order)
        trial = try_graph(graph, order, path=path, faults=FAULTS)
        trial.require_path(tr("Every order must take the same path as before."))
        for key, value in state.items():
            trial.require_state(
                {key: value}, tr("The path is right, but `{key}` is not as before.", key=key)
            )
            writer = WRITERS.get(key, path[-1])
            trial.require(
                key in written_by(trial.run, writer),
                tr(
                    "`{key}` is right, but `{writer}` must still be the node that writes it.",
                    key=key,
                    writer=writer,
                ),
            )
        trial.require(
            all(edge.kind != "command" for edge in trial.run.steps[0].edges),
            tr("`take_order` still decides with a `Command`. Return a dict, and add a router."),
        )
    check_wiring(graph.wiring.nodes["take_order"], graph.wiring.nodes["dispatch"])


def check_wiring(take_order, dispatch):
    wiring = Case()
    wiring.require(
        take_order.gotos is None,
        tr("`take_order` declares a `Command` that it no longer returns. Remove the declaration."),
    )
    wiring.require(
        {edge.target for edge in take_order.ways_out} >= {"counter", "dispatch"},
        tr("Declare the two destinations of the router after `take_order`."),
    )
    wiring.require(
        not dispatch.routers,
        tr("`dispatch` still has a router. Remove it, and let the `Command` decide."),
    )
    wiring.require(
        {edge.target for edge in dispatch.ways_out} >= {"deliver", "apologise"},
        tr(
            "Declare the two destinations of `dispatch`, "
            "in its return type or with `destinations=`."
        ),
    )


def any_order(random):
    return {
        "pizzas": random.randint(1, 9),
        "collect": random.random() < 0.3,
        "km": random.randint(0, 15),
    }


def as_before(pizzas, collect, km):
    """The path that the starter takes, and the keys that it writes."""
    state = {"price": 12 * pizzas}
    if collect:
        return ["take_order", "counter"], state | {"status": "ready"}
    if km > 8:
        state |= {"vehicle": None, "status": "too_far"}
        return ["take_order", "dispatch", "apologise"], state
    state |= {"vehicle": "bike" if km <= 3 else "scooter", "status": "on_its_way"}
    return ["take_order", "dispatch", "deliver"], state
