def expected(amount, paid, approval):
    if not paid:
        return ["route", "reject"], "rejected"
    if amount <= 100:
        return ["route", "finish"], "ready_to_refund"
    if approval:
        return ["route", "review", "finish"], "ready_to_refund"
    return ["route", "review"], "waiting_human" if approval is None else "rejected"


def test_refund(graph):
    for amount in [100, 101]:
        for paid in [True, False]:
            for approval in [None, True, False]:
                run = graph.run({"amount": amount, "paid": paid, "approval": approval})
                trace, status = expected(amount, paid, approval)
                assert run.trace == trace
                assert run.state["status"] == status
