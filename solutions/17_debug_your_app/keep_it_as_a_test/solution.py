from kit import observe


def send(graph, thread_id, *texts):
    """Send each text as one turn of a thread, and return the Run of the last turn."""
    config = {"configurable": {"thread_id": thread_id}}
    return [observe(graph, {"messages": [("user", text)]}, config) for text in texts][-1]


def test_order(graph):
    send(graph, "first", "add onion", "add cheese", "add cheese", "add olive")
    run = send(graph, "first", "remove cheese")
    assert sorted(run.state["pizzas"]) == ["cheese", "olive", "onion"]

    run = send(graph, "second", "add cheese", "remove olive")
    assert run.outcome == "finished"
    assert run.state["pizzas"] == ["cheese"]
