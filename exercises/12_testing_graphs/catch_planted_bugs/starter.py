# Write `test_refund`. It gets a refund graph, which takes `amount`, `paid` and `approval`.
# - An amount is a whole number above 0.
# - It must pass on any graph that gives the traces and statuses of the refund table.
# - It must fail, by an `assert`, on each of several graphs that have one planted bug.
def test_refund(graph):
    run = graph.run({"amount": 80, "paid": True, "approval": None})
    assert run.outcome == "finished"
