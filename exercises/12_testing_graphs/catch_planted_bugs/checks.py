from kit import END, START, StateGraph
from kit.examples import refund
from kit.grading.cases import try_call


def by_the_table(order):
    if not order.paid:
        return "reject"
    return "finish" if order.amount <= 100 else "review"


def variant(first=None, *, review=refund.review, refused=END):
    """A new refund graph. `first` may change the table's first decision."""

    def after_route(order):
        return (first and first(order)) or by_the_table(order)

    def after_review(order):
        return {True: "finish", False: refused, None: END}[order.approval]

    builder = StateGraph(refund.Refund).add_node("review", review)
    for node in (refund.route, refund.finish, refund.reject):
        builder.add_node(node)
    builder.add_edge(START, "route").add_edge("finish", END).add_edge("reject", END)
    builder.add_conditional_edges("route", after_route)
    return builder.add_conditional_edges("review", after_review).compile()


BOUNDARY = "Test both sides of the boundary."
ANY = "Where the table says `any`, try every kind of value."
PLANTED = [
    (
        "refunds an order that was not paid",
        variant(lambda o: not o.paid and "finish"),
        "Test an unpaid order.",
    ),
    (
        "rejects an order that should wait",
        variant(review=lambda order: {} if order.approval else {"status": "rejected"}),
        "Check the status of an order that has no answer yet.",
    ),
    (
        "sends a refused order on to `reject`",
        variant(refused="reject"),
        "Check the trace of an order that a person refuses.",
    ),
    (
        "lets an approved order skip `review`",
        variant(lambda o: o.paid and o.approval and "finish"),
        "Test a large order that is approved.",
    ),
    (
        "sends exactly 100 to review",
        variant(lambda o: o.paid and o.amount == 100 and "review"),
        BOUNDARY,
    ),
    (
        "refunds 101 with no review",
        variant(lambda o: o.paid and o.amount == 101 and "finish"),
        BOUNDARY,
    ),
    (
        "rejects a small order whose approval is `False`",
        variant(lambda o: o.amount <= 100 and o.approval is False and "reject"),
        ANY,
    ),
    (
        "refunds an unpaid order if it is approved",
        variant(lambda o: not o.paid and o.approval and "finish"),
        ANY,
    ),
    (
        "sends a large unpaid order to review",
        variant(lambda o: o.amount > 100 and "review"),
        ANY,
    ),
]


def check(answer):
    test = answer.function("test_refund")
    for graph in [refund.graph, variant()]:
        call = try_call(test, graph, given="a graph that follows the table", catch=AssertionError)
        call.require(
            not call.error, "Your test fails on a correct graph. Compare it with the table."
        )
    for does, graph, advice in PLANTED:
        call = try_call(test, graph, given=f"a graph that {does}", catch=AssertionError)
        call.require(call.error, f"Your test accepts a graph that {does}. {advice}")
