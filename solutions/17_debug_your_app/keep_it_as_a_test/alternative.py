# It uses only `invoke`, which raises the app's error, and compares the order after every turn.
from collections import Counter


def test_order(graph):
    config = {"configurable": {"thread_id": "1"}}
    expected = Counter()
    for text in ["add ham", "add tuna", "add tuna", "add egg", "remove tuna", "remove corn"]:
        action, pizza = text.split()
        expected = expected + Counter([pizza]) if action == "add" else expected - Counter([pizza])
        assert Counter(graph.invoke({"messages": [("user", text)]}, config)["pizzas"]) == expected
