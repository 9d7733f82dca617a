# Fix `test_spam`. It gets the newspaper's graph, and runs a comment with a score of 95.
# - It must fail, by an `assert`, unless `block` ran and `publish` did not.
# - It must pass if the reply has other words, and if the graph has more nodes.
def test_spam(graph):
    run = graph.run({"score": 95})
    assert run.state["reply"] == "Thanks for your comment."
