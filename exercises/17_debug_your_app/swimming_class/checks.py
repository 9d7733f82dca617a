from langgraph.checkpoint.memory import InMemorySaver

from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

JOINS = tr("Whoever joins must go to the end of `booked`, or of `waiting` if the class is full.")
MOVES_UP = tr("A place became free, so the first person who is waiting must get it.")
STILL_FULL = tr("No place became free, so nobody may move up.")
JOINS_TWICE = tr("Joining must change nothing for someone who is already on one of the lists.")
NOBODY_WAITS = tr("Nobody is waiting, so the place must stay free.")
# The turns of each class: the request, both lists after it, and the rule that it tries.
CLASSES = [
    [
        ("join Ana", "Ana", "", JOINS),
        ("join Ben", "Ana Ben", "", JOINS),
        ("join Cai", "Ana Ben", "Cai", JOINS),
        ("leave Ana", "Ben Cai", "", MOVES_UP),
        ("leave Cai", "Ben", "", NOBODY_WAITS),
        ("join Ben", "Ben", "", JOINS_TWICE),
        ("join Ana", "Ben Ana", "", JOINS),
    ],
    [
        ("join Dev", "Dev", "", JOINS),
        ("join Eva", "Dev Eva", "", JOINS),
        ("join Gus", "Dev Eva", "Gus", JOINS),
        ("join Ida", "Dev Eva", "Gus Ida", JOINS),
        ("join Fay", "Dev Eva", "Gus Ida Fay", JOINS),
        ("leave Ida", "Dev Eva", "Gus Fay", STILL_FULL),
        ("leave Zoe", "Dev Eva", "Gus Fay", STILL_FULL),
        ("join Gus", "Dev Eva", "Gus Fay", JOINS_TWICE),
        ("leave Eva", "Dev Gus", "Fay", MOVES_UP),
    ],
]


def check(answer):
    graph = answer.build(InMemorySaver(), nodes=["move_up"])
    for number, turns in enumerate(CLASSES):
        requests = []
        for text, booked, waiting, rule in turns:
            requests.append(text)
            request, name = text.split()
            trial = try_graph(
                graph,
                {"request": request, "name": name},
                config={"configurable": {"thread_id": str(number)}},
                given=in_turn(requests),
                max_steps=25,
            )
            trial.require_state({"booked": booked.split(), "waiting": waiting.split()}, rule)
            if rule is MOVES_UP:
                trial.require(
                    written_by(trial.run, "move_up").get("booked") == booked.split(),
                    tr("The lists are right, but `move_up` must be the node that gives the place."),
                )
            else:
                trial.require(
                    "move_up" not in trial.run.trace,
                    tr("`move_up` may run only if a place is free and someone is waiting."),
                )
