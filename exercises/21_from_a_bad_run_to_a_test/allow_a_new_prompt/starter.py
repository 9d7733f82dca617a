# The team changes the words of its system prompt every day, and then this test fails. Extend it.
# `app` is a new version of the app, and `runs` is a list of good runs of the old version.
# A good run may be paused.
#
# - The test must pass if only the system prompt has changed, or if nothing has.
# - It must fail if any of the runs now has another `trace` or another `outcome`, or if the texts
#   in its `state["messages"]` have changed. A new prompt must not hide such a change.
# - It must not call the app's real model or tools.
from kit import compare, rerun


def test_desk(app, runs):
    assert compare(runs[0], rerun(app, runs[0])).same
