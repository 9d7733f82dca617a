from kit.grading.inputs import generated
from kit.grading.shared_values import require_separate_runs
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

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
    "unknown_destination": tr(
        "The router returned an unknown name. Check the spelling, and add it to the list of "
        "destinations in `add_conditional_edges`."
    ),
    KeyError: tr(
        "A key is missing. A worker sees only its payload, so put all that it needs there."
    ),
}


def check(answer):
    graph = answer.graph(nodes=["remind", "report"])
    for daily_fine in (2, 5, 0):
        for days in DAYS_LATE:
            loans = [{"book": book, "days_late": n} for book, n in zip(BOOKS, days, strict=False)]
            check_day(graph, loans, daily_fine)
    check_payloads(graph)


def check_day(graph, loans, daily_fine):
    late = [loan for loan in loans if loan["days_late"] > 0]
    path = [["remind"] * len(late), "report"] if late else ["report"]
    trial = try_graph(graph, {"loans": loans, "daily_fine": daily_fine}, path=path, faults=FAULTS)
    trace = trial.run.trace
    trial.require(
        trace.count("remind") == len(late),
        tr("Start one worker for each loan with `days_late` over 0, and none for any other loan."),
    )
    trial.require(
        late or "report" in trace,
        tr(
            "`report` never ran. With no `Send` there is no worker, so the edge to it is not taken."
        ),
    )
    trial.require(trace.count("report") == 1, tr("`report` must run once, after the workers."))
    trial.require_state(
        {"letters": [f"{loan['book']}: {loan['days_late'] * daily_fine} to pay" for loan in late]},
        tr("Each letter must ask for `days_late` times `daily_fine`, in the order of the loans."),
    )
    trial.require_state({"sent": len(late)}, tr("`sent` must be the number of letters."))
    trial.require("sent" in written_by(trial.run, "report"), tr("`report` must write `sent`."))
    trial.require(
        all(task.update.get("letters") for task in trial.run.tasks if task.node == "remind"),
        tr("Each `remind` worker must write its own letter to `letters`."),
    )


def check_payloads(graph):
    require_separate_runs(
        graph,
        {"loans": [{"book": "Emma", "days_late": 3}], "daily_fine": 2},
        {"letters": ["Emma: 6 to pay"]},
        other={"loans": [{"book": "Walden", "days_late": 4}], "daily_fine": 5},
        cause=tr(
            "A worker used a value from outside its payload. Two runs at the same time share "
            "every global variable, so the worker must read each value from its payload."
        ),
    )
