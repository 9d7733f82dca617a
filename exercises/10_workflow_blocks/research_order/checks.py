from kit.grading.structure import note_call
from kit.grading.trials import try_graph
from kit.grading.words import tr

SOURCES = ["papers", "news", "forums"]


class Library:
    """The learner's workflow, and a search whose notes are different on each day."""

    def __init__(self, answer):
        self.day = 0
        self.searched = []
        self.workflow = answer.build(self.search)

    def search(self, source, topic):
        note_call("search")
        self.searched.append(source)
        return f"{source} on {topic}, day {self.day}"

    def research(self, topic):
        """Run the workflow on the next day. Return the trial and the report that it should give."""
        self.day, self.searched = self.day + 1, []
        given = tr("{topic!r}, in run {day} of the same workflow", topic=topic, day=self.day)
        trial = try_graph(self.workflow, topic, given=given)
        trial.require_equal(
            tr("searches"), sorted(self.searched), sorted(SOURCES), tr("Search each source once.")
        )
        return trial, "\n\n".join(f"{source} on {topic}, day {self.day}" for source in SOURCES)


def check(answer):
    library = Library(answer)
    runs = [library.research(topic) for topic in ["tides", "bees", "tides"]]
    for trial, _ in runs:
        check_no_old_notes(trial)
    for trial, report in runs:
        check_own_notes(trial)
        content = trial.run.state.get("content")
        trial.require_state({"content": report}, why_not(content, report))


def check_no_old_notes(trial):
    notes = str(trial.run.state.get("content")).count(", day ")
    if notes > len(SOURCES):
        cause = tr(
            "The report has too many notes. A list in `build` keeps the notes of earlier runs."
        )
        trial.require_equal(tr("number of notes"), notes, len(SOURCES), cause)


def check_own_notes(trial):
    """Repeat what follows the searches. Later runs must not have changed its result."""
    searches = [sum(bool(task.all_calls) for task in step.tasks) for step in trial.run.steps]
    trial.require(
        len(SOURCES) in searches,
        tr("The searches ran one after another. Give each a step, and put them in one `Parallel`."),
    )
    again = trial.run.fork(searches.index(len(SOURCES)) + 1, {})
    trial.require(
        again.state.get("content") == trial.run.state.get("content"),
        tr(
            "The notes are kept outside the run, so two runs at the same time would mix them. "
            "Let each executor return its note, and build the report from `step_input`."
        ),
    )


def why_not(content, report):
    if not content:
        return tr(
            "The result is empty. Each executor must return its note, or the finished report."
        )
    if sorted(str(content).split("\n\n")) == sorted(report.split("\n\n")):
        return tr("The order is wrong. `Parallel` joins the notes in the order of its arguments.")
    return tr("The result must be the three notes of this run, with a blank line between them.")
