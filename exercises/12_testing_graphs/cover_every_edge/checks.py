from kit.diagnosis.coverage import Coverage
from kit.examples.refund import graph
from kit.grading.cases import Case, format_for_verdict, try_call
from kit.grading.words import tr
from kit.text.names import display_name


def check(answer):
    orders = answer.value("ORDERS", list)
    Case().require(len(orders) <= 4, tr("Four orders are enough. Keep one for each path."))
    coverage = Coverage(graph.wiring)
    for order in orders:
        call = try_call(graph.run, order, given=format_for_verdict(order), catch=ValueError)
        call.require(not call.error, tr("An order needs a whole `amount` above 0, and `paid`."))
        coverage.add(call.result)
    for edge in coverage.left:
        source, target = display_name(edge.source), display_name(edge.target)
        Case(tr("your orders, which take {coverage}", coverage=coverage)).fail(
            tr(
                "No order takes the edge from `{source}` to `{target}`.",
                source=source,
                target=target,
            )
        )
