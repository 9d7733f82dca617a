from kit import END, START, StateGraph
from kit.examples import refund
from kit.grading.cases import try_call
from kit.grading.words import tr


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


BOUNDARY = tr("Test both sides of the boundary.")
ANY = tr("Where the table says `any`, try every kind of value.")
PLANTED = [
    (
        tr("a graph that refunds an order that was not paid"),
        variant(lambda o: not o.paid and "finish"),
        tr("Test an unpaid order."),
    ),
    (
        tr("a graph that rejects an order that should wait"),
        variant(review=lambda order: {} if order.approval else {"status": "rejected"}),
        tr("Check the status of an order that has no answer yet."),
    ),
    (
        tr("a graph that sends a refused order on to `reject`"),
        variant(refused="reject"),
        tr("Check the trace of an order that a person refuses."),
    ),
    (
        tr("a graph that lets an approved order skip `review`"),
        variant(lambda o: o.paid and o.approval and "finish"),
        tr("Test a large order that is approved."),
    ),
    (
        tr("a graph that sends exactly 100 to review"),
        variant(lambda o: o.paid and o.amount == 100 and "review"),
        BOUNDARY,
    ),
    (
        tr("a graph that refunds 101 with no review"),
        variant(lambda o: o.paid and o.amount == 101 and "finish"),
        BOUNDARY,
    ),
    (
        tr("a graph that rejects a small order whose approval is `False`"),
        variant(lambda o: o.amount <= 100 and o.approval is False and "reject"),
        ANY,
    ),
    (
        tr("a graph that refunds an unpaid order if it is approved"),
        variant(lambda o: not o.paid and o.approval and "finish"),
        ANY,
    ),
    (
        tr("a graph that sends a large unpaid order to review"),
        variant(lambda o: o.amount > 100 and "review"),
        ANY,
    ),
]


def check(answer):
    test = answer.function("test_refund")
    for graph in [refund.graph, variant()]:
        call = try_call(
            test, graph, given=tr("a graph that follows the table"), catch=AssertionError
        )
        call.require(
            not call.error, tr("Your test fails on a correct graph. Compare it with the table.")
        )
    for given, graph, advice in PLANTED:
        call = try_call(test, graph, given=given, catch=AssertionError)
        call.require(
            call.error, tr("Your test accepts {graph}. {advice}", graph=given, advice=advice)
        )
