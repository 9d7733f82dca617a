import time

from kit.grading.trials import try_graph

SOURCES = ["papers", "news", "forums"]
FINISHING_ORDERS = [["news", "forums", "papers"], ["forums", "papers", "news"]]


def briefing(sources, topic):
    return "\n\n".join(f"{source} on {topic}" for source in sources)


def check(answer):
    for finishing in FINISHING_ORDERS:
        check_briefing(answer, finishing)


def check_briefing(answer, finishing):
    searched = []

    def search(source, topic):
        time.sleep(0.05 * finishing.index(source) if source in finishing else 0)
        searched.append(source)
        return briefing([source], topic)

    workflow = answer.build(search)
    given = f"'tides', with searches that finish in the order {', '.join(finishing)}"
    trial = try_graph(workflow, "tides", given=given)
    trial.require_equal("searches", sorted(searched), sorted(SOURCES), "Search each source once.")
    trial.require(
        any(len(step.nodes) >= len(SOURCES) for step in trial.run.steps),
        "The searches ran one after another. Put all three in one `Parallel`.",
    )
    cause = why_not(trial.run.state.get("content"), searched)
    trial.require_state({"content": briefing(SOURCES, "tides")}, cause)

    trial = try_graph(workflow, "bees", given="a second run of one workflow, on 'bees'")
    trial.require_state(
        {"content": briefing(SOURCES, "bees")},
        "The second run is wrong. Keep no notes outside the workflow: they outlive the run.",
    )


def why_not(content, finished):
    if not content:
        return (
            "The result is empty. Each executor must return its note, and the last step the text."
        )
    if content == briefing(finished, "tides"):
        return (
            "The notes are in the order in which the searches finished. Let `Parallel` join them."
        )
    if sorted(str(content).split("\n\n")) == sorted(briefing(SOURCES, "tides").split("\n\n")):
        return "`Parallel` joins its branches in the order in which they are declared."
    return "The result must be the three notes, with a blank line between each and the next."
