from kit.grading.inputs import generated
from kit.grading.trials import try_graph

BOOKS = ["Emma", "Dracula", "Walden", "Middlemarch", "Beloved"]
DAYS_LATE = [
    [3],
    [3, 1],
    [0, 2],
    [0],
    [-4, 5],
    [],
    *generated(lambda random: random.choices(range(-2, 9), k=random.randint(1, 5)), count=10),
]
FAULTS = {
    "unknown_destination": (
        "The router chose a name that it may not. Check the spelling, and add it to the list of "
        "destinations in `add_conditional_edges`."
    ),
    KeyError: "A key was not there. A worker sees only its payload: put what it needs in there.",
}


def check(answer):
    graph = answer.graph(nodes=["remind", "report"])
    for daily_fine in (2, 5):
        for days in DAYS_LATE:
            loans = [{"book": book, "days_late": n} for book, n in zip(BOOKS, days, strict=False)]
            check_day(graph, loans, daily_fine)


def check_day(graph, loans, daily_fine):
    late = [loan for loan in loans if loan["days_late"] > 0]
    path = [["remind"] * len(late), "report"] if late else ["report"]
    trial = try_graph(graph, {"loans": loans, "daily_fine": daily_fine}, path=path, faults=FAULTS)
    trace = trial.run.trace
    trial.require(
        trace.count("remind") == len(late),
        "Send one worker for each loan with `days_late` over 0, and none for the others.",
    )
    trial.require(
        late or "report" in trace,
        "`report` never ran. With no `Send` there is no worker, and so no edge that leads to it.",
    )
    trial.require(trace.count("report") == 1, "`report` must run once, after the workers.")
    trial.require_state(
        {"letters": [f"{loan['book']}: {loan['days_late'] * daily_fine} to pay" for loan in late]},
        "Each letter asks for `days_late` times `daily_fine`, in the order of the loans.",
    )
    trial.require_state({"sent": len(late)}, "`report` must count the letters once all are in.")
