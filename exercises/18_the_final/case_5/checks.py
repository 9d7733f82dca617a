from kit.grading.inputs import grid
from kit.grading.structure import loops, uses_subgraph
from kit.grading.trials import try_graph
from kit.grading.words import tr

CONTAINS = {
    "satay": {"nuts", "soy"},
    "omelette": {"egg", "milk"},
    "noodles": {"egg", "soy"},
    "risotto": {"milk"},
}
MENUS = [["satay", "omelette", "risotto"], ["risotto", "noodles", "omelette", "satay"], ["noodles"]]
ALLERGIES = [["nuts"], [], ["soy", "egg"], ["milk"], ["egg", "milk"], ["milk", "soy"]]


def check(answer):
    graph = answer.graph(nodes=["kitchen", "serve", "ask_cook"])
    for lunch in grid(menu=MENUS, allergies=ALLERGIES):
        safe = [dish for dish in lunch["menu"] if CONTAINS[dish].isdisjoint(lunch["allergies"])]
        trial = try_graph(graph, lunch)
        tray = trial.run.state.get("tray")
        if tray in lunch["menu"] and tray not in safe:
            cause = tr("This pupil got a dish that they are allergic to.")
        elif safe and tray == "special meal":
            cause = tr("The menu has a dish that this pupil can eat, so no special meal is needed.")
        else:
            cause = tr("A pupil gets the first dish that they can eat, or else the special meal.")
        trial.require_state({"tray": safe[0] if safe else "special meal"}, cause)
        trial.require_equal(
            tr("last node"),
            trial.run.trace[-1],
            "serve" if safe else "ask_cook",
            tr("A dish of the menu comes from `serve`, and a special meal from `ask_cook`."),
        )

    trial = try_graph(graph, {"menu": MENUS[0], "allergies": ["soy", "egg"]})
    trial.require(uses_subgraph(trial.run), tr("`kitchen` must stay a subgraph."))
    was_called = not any(task.inner for task in trial.run.tasks)  # Then its steps are not recorded.
    trial.require(
        was_called or loops(trial.run, 3), tr("`kitchen` must look at one dish in each round.")
    )
