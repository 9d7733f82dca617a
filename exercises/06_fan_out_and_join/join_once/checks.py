from kit.grading.structure import joins
from kit.grading.trials import try_graph
from kit.grading.words import tr

STEPS = [["artwork", "transcribe"], ["chapters", "translate"], ["dub"], ["publish"]]
NODES = [node for step in STEPS for node in step]
NEEDS = {
    "chapters": ["transcribe"],
    "translate": ["transcribe"],
    "dub": ["translate"],
    "publish": ["artwork", "chapters", "dub"],
}
MADE = ["cover.png", "english.txt", "chapters.txt", "chinese.txt", "chinese.mp3"]
FAULTS = {
    "write_conflict": tr("Two nodes add a file in the same step, so `files` needs a reducer."),
    "unknown_key": tr("A write was ignored. The state needs both keys, `files` and `published`."),
}


def check(answer):
    graph = answer.graph(nodes=NODES)
    for files in (["english.mp3"], ["part1.mp3", "part2.mp3"], []):
        trial = try_graph(graph, {"files": files}, path=STEPS, faults=FAULTS)
        for node in NODES:
            trial.require(node in trial.run.trace, tr("`{node}` never ran.", node=node))
            trial.require(
                trial.run.trace.count(node) == 1,
                tr(
                    "`{node}` ran more than once. Each branch that arrives later starts it again.",
                    node=node,
                ),
            )
        check_order(trial)
        check_edges(trial)
        trial.require_state(
            {"published": sorted(files + MADE)},
            tr("`published` must contain the files of the input and the five new ones, each once."),
        )


def check_order(trial):
    """Each node ran in its step. A step with only nodes that the learner added does not count."""
    steps = [step.nodes for step in trial.run.steps if set(step.nodes) & set(NODES)]
    for due, ran in zip(STEPS, steps, strict=False):
        for node in NODES:
            if node in ran and node not in due:
                trial.fail(
                    tr(
                        "`{node}` ran too early. It must wait for every node that it needs.",
                        node=node,
                    )
                )
            if node in due and node not in ran:
                trial.fail(
                    tr(
                        "`{node}` runs later than it could. It waits for more than it needs.",
                        node=node,
                    )
                )


def check_edges(trial):
    for node, needed in NEEDS.items():
        for source in needed:
            trial.require(
                joins(trial.run, node, [source]),
                tr(
                    "`{node}` needs `{source}`, but no edge leads from `{source}` to it. "
                    "The order would be wrong if a branch became longer or shorter.",
                    node=node,
                    source=source,
                ),
            )
