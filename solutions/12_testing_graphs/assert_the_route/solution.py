def test_spam(graph):
    run = graph.run({"score": 95})
    assert "block" in run.trace
    assert "publish" not in run.trace
