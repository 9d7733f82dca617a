def test_spam(graph):
    ran = {node for update in graph.stream({"score": 95}) for node in update}
    assert ran & {"block", "publish"} == {"block"}
