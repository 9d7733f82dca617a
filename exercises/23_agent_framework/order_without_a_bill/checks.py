from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "message_dropped": tr(
        "A message was dropped. Its type must be the one that the receiver takes."
    ),
    "result_returned": tr("An executor returns its result. It must send the result as a message."),
    "missing_await": tr("A method of `ctx` does nothing until it is awaited."),
    "no_condition_held": tr("For this total, no condition is true. Every total needs an edge."),
}


def check(answer):
    for prices in [[80], [20], [20, 29], [20, 30], [20, 31], []]:
        has_postage = sum(prices) < 50
        path = ["add_up", "add_postage", "bill"] if has_postage else ["add_up", "bill"]
        workflow = answer.build(nodes=["add_up", "add_postage", "bill"])
        trial = try_graph(workflow, prices, path=path, faults=FAULTS)
        trial.require_path(tr("Only an order of less than 50 goes through `add_postage`."))
        bill = f"Please pay {sum(prices) + 5 * has_postage}."
        trial.require_state(
            {"outputs": [bill]}, tr("The only output is the bill, with any postage.")
        )
