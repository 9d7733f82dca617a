from kit import rerun


def texts(run):
    return [message.content for message in run.state["messages"]]


def test_desk(app, runs):
    for run in runs:
        again = rerun(app, run)
        assert again.trace == run.trace
        assert again.outcome == run.outcome
        assert texts(again) == texts(run)
