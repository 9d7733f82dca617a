CASES = {
    (100, True, False): "route finish: ready_to_refund",
    (101, True, None): "route review: waiting_human",
    (500, True, False): "route review: rejected",
    (500, True, True): "route review finish: ready_to_refund",
    (500, False, True): "route reject: rejected",
}


def test_refund(graph):
    for (amount, paid, approval), story in CASES.items():
        run = graph.run({"amount": amount, "paid": paid, "approval": approval})
        assert f"{' '.join(run.trace)}: {run.state['status']}" == story
