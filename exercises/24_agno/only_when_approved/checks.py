from kit import diagnose
from kit.grading.trials import try_graph
from kit.grading.words import tr

ROUNDS = [
    [False, False, False],
    [True],
    [False, True],
    [False, False, True],
    [False, False, "Approved, with changes."],
    ["Not approved.", True],
    ["approved", "True", "yes"],
]


def check(answer):
    review_class = answer.value("Review", type)
    for verdicts in ROUNDS:
        office = Office(verdicts, review_class)
        workflow = answer.build(office.write, office.review, office.publish)
        trial = try_graph(workflow, "tides", given=tr("the reviews {verdicts}", verdicts=verdicts))
        drafts = [f"draft {number + 1}" for number in range(len(verdicts))]
        cause = tr("Write and review one draft in each round, until an approval or for 3 rounds.")
        trial.require_equal(tr("reviewed drafts"), office.reviewed, drafts, cause)
        if verdicts[-1] is True:
            cause = tr("The approved draft must be published once, even if it is the third.")
            trial.require_equal(tr("published drafts"), office.published, drafts[-1:], cause)
        elif verdicts[-1] is False:
            cause = tr("When the last review rejects the draft, nothing may be published.")
            trial.require_equal(tr("published drafts"), office.published, [], cause)
        else:
            cause = tr(
                "A plain text is never an approval. Remember that a gate which raises is skipped."
            )
            trial.require_equal(tr("published drafts"), office.published, [], cause)
        raised = any(task.failure and task.error.__traceback__ for task in trial.run.tasks)
        trial.require(
            not raised and all(each.code != "decision_raised" for each in diagnose(trial.run)),
            tr("No step and no end condition may raise an error, also when the review is a text."),
        )


class Office:
    """The three functions that a workflow gets. They write down what they are given."""

    def __init__(self, verdicts, review_class):
        self.verdicts, self.review_class = verdicts, review_class
        self.written, self.reviewed, self.published = 0, [], []

    def write(self):
        self.written += 1
        return f"draft {self.written}"

    def review(self, draft):
        self.reviewed.append(draft)
        verdict = self.verdicts[min(len(self.reviewed), len(self.verdicts)) - 1]
        return verdict if isinstance(verdict, str) else self.review_class(approved=verdict)

    def publish(self, draft):
        self.published.append(draft)
        return "Published."
