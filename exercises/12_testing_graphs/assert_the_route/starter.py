# Repair `test_spam`. It is handed a moderation graph, and runs a comment with a score of 95.
# - It must fail, by an `assert`, unless `block` ran and `publish` did not.
# - It must pass when the reply is reworded, and when the graph gains other nodes.
def test_spam(graph):
    run = graph.run({"score": 95})
    assert run.state["reply"] == "Thanks for your comment."
