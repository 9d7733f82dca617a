# It makes one summary of each run, and compares two lists.
from kit import rerun


def summary(run):
    return run.outcome, run.trace, [each.content for each in run.state["messages"]]


def test_desk(app, runs):
    if [summary(rerun(app, run)) for run in runs] != [summary(run) for run in runs]:
        raise AssertionError("The app has changed.")
