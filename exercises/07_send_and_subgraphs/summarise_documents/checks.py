from kit.grading.trials import try_graph

PILES = [
    ["Tides turn twice a day."],
    ["Tides turn twice a day.", "Bees dance."],
    [],
    ["Bees dance.", "Owls hunt at night.", "Bees dance."],
    [f"Page {number} of the report." for number in range(30)],
]
FAULTS = {
    "write_conflict": "The workers all write one key in one step, so that key needs a reducer.",
    "unknown_destination": "The router chose a name that is not among its destinations.",
    "unknown_key": "A write was dropped: the state must declare every key that a node writes.",
    KeyError: "A key was not there. A worker sees only its payload, and other nodes the state.",
    TypeError: "A value has the wrong type. Check that a worker returns its one summary in a list.",
}


def summary_of(text):
    return f"In short: {text}"


def check(answer):
    asked = []

    def summarise(text):
        asked.append(text)
        return summary_of(text)

    graph = answer.build(summarise, nodes=["read", "combine"])
    for documents in PILES:
        asked.clear()
        trial = check_path(graph, documents)
        trial.require(
            sorted(asked, key=str) == sorted(documents),
            "Call `summarise` once for each document, with its text and nothing else.",
        )
        if documents:
            digest = "\n".join(map(summary_of, documents))
            rule = "`digest` must hold the summaries, one a line, in the order of the documents."
        else:
            digest, rule = "Nothing to read.", "With no documents, `digest` must say so."
        trial.require_state({"digest": digest}, rule)


def check_path(graph, documents):
    workers = ["read"] * len(documents)
    path = [workers, "combine"] if documents else ["combine"]
    trial = try_graph(graph, {"documents": documents}, path=path, faults=FAULTS)
    counts = [step.nodes.count("read") for step in trial.run.steps if "read" in step.nodes]
    trial.require(
        counts == ([len(documents)] if documents else []),
        "`read` must run once for each document, all in one step: return one `Send` for each.",
    )
    trial.require(
        documents or "combine" in trial.run.trace,
        "With no documents there is no worker to lead to `combine`. Go there directly.",
    )
    trial.require(trial.run.trace.count("combine") == 1, "`combine` must run once, at the end.")
    return trial
