# Extend `test_order`. It gets a version of the pizza app, with an empty checkpointer.
#
# - It must fail on the app that has the bug which you found.
# - It must also fail on wrong fixes of that node, such as one that changes the wrong pizza.
#   Test every rule that the table has for that node.
# - It must pass on every app that follows the table. Such an app may have other words in its
#   replies, more nodes, or the same `pizzas` in another sequence.
from kit import observe


def send(graph, thread_id, *texts):
    """Send each text as one turn of a thread, and return the Run of the last turn."""
    config = {"configurable": {"thread_id": thread_id}}
    return [observe(graph, {"messages": [("user", text)]}, config) for text in texts][-1]


def test_order(graph):
    run = send(graph, "first", "add cheese")
    assert run.state["pizzas"] == ["cheese"]
