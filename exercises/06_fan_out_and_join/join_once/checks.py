from kit.grading.trials import try_graph

STEPS = [["artwork", "transcribe"], ["chapters", "translate"], ["dub"], ["publish"]]
NODES = [node for step in STEPS for node in step]
MADE = ["cover.png", "english.txt", "chapters.txt", "chinese.txt", "chinese.mp3"]
FAULTS = {
    "write_conflict": "Two nodes add a file in the same step, so `files` needs a reducer.",
    "unknown_key": "A write was dropped. The state needs both keys, `files` and `published`.",
}


def check(answer):
    graph = answer.graph(nodes=NODES)
    for files in (["english.mp3"], ["part1.mp3", "part2.mp3"], []):
        trial = try_graph(graph, {"files": files}, path=STEPS, faults=FAULTS)
        for node in NODES:
            trial.require(node in trial.run.trace, f"`{node}` never ran.")
            trial.require(
                trial.run.trace.count(node) == 1,
                f"`{node}` ran more than once: plain edges start a node for each arrival.",
            )
        check_order(trial)
        trial.require_state(
            {"published": sorted(files + MADE)},
            "`published` must hold the files of the input and the five new ones, each once.",
        )


def check_order(trial):
    """A step that holds only nodes of the learner's own does not count."""
    steps = [step.nodes for step in trial.run.steps if set(step.nodes) & set(NODES)]
    for due, ran in zip(STEPS, steps, strict=False):
        for node in NODES:
            if node in ran and node not in due:
                trial.fail(f"`{node}` ran too early: it must wait for all that it needs.")
            if node in due and node not in ran:
                trial.fail(f"`{node}` runs later than it could: it waits for more than it needs.")
