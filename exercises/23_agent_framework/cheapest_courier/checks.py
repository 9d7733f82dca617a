from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "message_dropped": tr(
        "A message was dropped. `choose` must take a list of what couriers send."
    ),
    "fan_in_never_fired": tr(
        "The fan-in waits for both couriers, so each must always send a message."
    ),
}


def check(answer):
    workflow = answer.build(nodes=["ask", "bike", "van", "choose"])
    for kilos in [6, 2, 30, 4, 5, 8, 10, 11, 2000, 10**12]:
        path = ["ask", ["bike", "van"], "choose"]
        trial = try_graph(
            workflow, kilos, path=path, given=tr("{kilos} kilos", kilos=kilos), faults=FAULTS
        )
        trial.require_path(tr("Both couriers must run, and then `choose` must run once."))
        prices = [8 + kilos] * (kilos <= 10) + [2 * kilos] * (kilos >= 5)
        rule = tr("The output must be the lowest price among the couriers that take this parcel.")
        trial.require_state({"outputs": [min(prices)]}, rule)
