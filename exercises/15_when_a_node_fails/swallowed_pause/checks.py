from langgraph.checkpoint.memory import InMemorySaver

from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

PRICES = {"A1": 60, "B2": 35, "C3": 0}
THREAD = {"configurable": {"thread_id": "order"}}
NO_PAUSE = {
    "interrupt_swallowed": tr("The pause must reach LangGraph, but an `except` caught it."),
    "finished": tr("The run must pause before anything is charged."),
}


def check(answer):
    for seat in PRICES:
        check_order(answer, seat, "yes")
    for reply in ["no", "maybe", "yes or no, I cannot say"]:
        check_order(answer, "A1", reply)
    for error in [ConnectionError, RuntimeError, Exception]:
        check_failure(answer, "price_of", error)
        check_failure(answer, "charge", error)
    check_new_price(answer)


def check_order(answer, seat, reply):
    charges = []
    done = pause(build(answer, PRICES.get, charges.append), seat, charges).resume(reply)
    if reply == "yes":
        cause = tr('After the answer `"yes"`, the price must be charged exactly once.')
        done.require_equal(tr("charges"), charges, [PRICES[seat]], cause)
        done.require_state({"status": "paid"}, tr("After the payment, the status must be `paid`."))
        done.require("pay" in done.run.trace, tr("Charge the card in `pay`, and not in `confirm`."))
    else:
        cause = tr('After any answer but `"yes"`, the card must not be charged.')
        done.require_equal(tr("charges"), charges, [], cause)
        done.require_state({"status": "cancelled"}, tr("The status must then be `cancelled`."))


def check_new_price(answer):
    prices, charges = dict(PRICES), []
    given = tr("seat='A1', whose price rises to 90 during the pause")
    paused = pause(build(answer, prices.get, charges.append), "A1", charges, given)
    prices["A1"] = 90
    cause = tr(
        "Charge the price that the customer saw. A node that paused starts again after the "
        "answer, so read the price in an earlier node."
    )
    paused.resume("yes").require_equal(tr("charges"), charges, [PRICES["A1"]], cause)


def check_failure(answer, service, error):
    def broken(argument):
        raise error("The service is down.")

    if error is RuntimeError:
        rule = tr(
            "When `{service}` raises, the run must finish at `apologise`, "
            "also for a `RuntimeError`.",
            service=service,
        )
    else:
        rule = tr("When `{service}` raises, the run must finish at `apologise`.", service=service)
    given = tr("seat='A1', and {service} raises {error}", service=service, error=error.__name__)
    faults = {"failed": rule, "paused": rule}
    if service == "price_of":
        graph = build(answer, broken, [].append)
        trial = try_graph(graph, {"seat": "A1"}, config=THREAD, given=given, faults=faults)
    else:
        trial = pause(build(answer, PRICES.get, broken), "A1", [], given)
        trial = trial.resume("yes", faults=faults)
    trial.require(written_by(trial.run, "apologise").get("status") == "failed", rule)
    trial.require_state(
        {"status": "failed"}, tr("After `apologise`, the status must stay `failed`.")
    )


def build(answer, price_of, charge):
    return answer.build(price_of, charge, InMemorySaver(), nodes=["confirm", "pay", "apologise"])


def pause(graph, seat, charges, given=None):
    paused = try_graph(
        graph,
        {"seat": seat},
        config=THREAD,
        given=given,
        outcome="paused",
        question=PRICES[seat],
        faults=NO_PAUSE,
        max_steps=25,
    )
    paused.require(
        paused.run.question == PRICES[seat], tr("The question must be the seat's price.")
    )
    paused.require_equal(
        tr("charges"), charges, [], tr("Nothing may be charged before the answer.")
    )
    return paused
