from kit.grading.shared_values import require_separate_runs
from kit.grading.structure import has_own_node, note_call, written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

BLANK = "(a blank page)"
INPUTS = [
    ["Tides turn twice a day."],
    ["Tides turn twice a day.", "Bees dance."],
    [],
    ["Bees dance.", "Owls hunt at night.", "Bees dance."],
    [BLANK],
    [BLANK, "Bees dance.", BLANK],
    [f"Page {number} of the report." for number in range(30)],
]
FAULTS = {
    "write_conflict": tr("The workers all write one key in one step, so that key needs a reducer."),
    "unknown_destination": tr("The router returned a name that is not one of its destinations."),
    "unknown_key": tr("A write was ignored. The state must declare every key that a node writes."),
    KeyError: tr("A key is missing. A worker sees only its payload. Other nodes see the state."),
    TypeError: tr(
        "A value has the wrong type. Check that a worker returns its one summary in a list."
    ),
}


def summary_of(text):
    return "" if text == BLANK else f"In short: {text}"


def check(answer):
    asked = []

    def summarise(text):
        asked.append(text)
        note_call("summarise")
        return summary_of(text)

    graph = answer.build(summarise, nodes=["read", "combine"])
    for documents in INPUTS:
        asked.clear()
        trial = check_path(graph, documents)
        trial.require(
            sorted(asked, key=str) == sorted(documents),
            tr("Call `summarise` once for each document, with its text and nothing else."),
        )
        digest = "\n".join(map(summary_of, documents)) if documents else "Nothing to read."
        trial.require_state({"digest": digest}, rule_for(documents))
        trial.require(
            "digest" in written_by(trial.run, "combine"), tr("`combine` must write `digest`.")
        )
        if documents:
            check_workers(trial, documents)
    require_separate_runs(
        graph,
        {"documents": ["Bees dance."]},
        {"digest": summary_of("Bees dance.")},
        other={"documents": ["Owls hunt at night."]},
        cause=tr(
            "Two runs at the same time mixed their values. A worker must get its text from its "
            "payload, and `combine` must get the summaries from the state."
        ),
    )


def rule_for(documents):
    if not documents:
        return tr("With no documents, `digest` must be `Nothing to read.`")
    if documents == [BLANK]:
        return tr(
            "There is one document, and its summary is empty. Test the list, and not the text."
        )
    if BLANK in documents:
        return tr("An empty summary counts like any other, so it gives an empty line.")
    return tr("`digest` must have one summary on each line, in the order of the documents.")


def check_workers(trial, documents):
    trial.require(
        has_own_node(trial.run, "summarise"), tr("Each worker must call `summarise` itself.")
    )
    trial.require(
        not any(task.all_calls for task in trial.run.tasks if task.node == "combine"),
        tr("Call `summarise` in `read`, so that the documents are summarised at the same time."),
    )
    written = repr([task.update for task in trial.run.tasks if task.node == "read"])
    trial.require(
        all(summary_of(text) in written for text in documents),
        tr(
            "Each worker must write its summary to the state. A list or a dict outside the state "
            "is shared by all runs, so two runs at the same time would mix their summaries."
        ),
    )


def check_path(graph, documents):
    workers = ["read"] * len(documents)
    path = [workers, "combine"] if documents else ["combine"]
    trial = try_graph(graph, {"documents": documents}, path=path, faults=FAULTS)
    counts = [step.nodes.count("read") for step in trial.run.steps if "read" in step.nodes]
    trial.require(
        counts == ([len(documents)] if documents else []),
        tr("`read` must run once for each document, all in one step. Return one `Send` for each."),
    )
    trial.require(
        documents or "combine" in trial.run.trace,
        tr("With no documents there is no worker, so the router itself must choose `combine`."),
    )
    trial.require(trial.run.trace.count("combine") == 1, tr("`combine` must run once, at the end."))
    return trial
