from kit.grading.trials import try_graph
from kit.grading.words import tr

QUESTION = "Accept the order?"
ENDS = ("finished", "failed")


def check(answer):
    for amount in [40, 1, 0]:
        shop = Shop(answer, amount)
        trial = shop.paused.resume(True)
        expected = [f"charge {amount}", "ship"] if amount else ["ship"]
        cause = tr("After True, charge any amount over 0 once, and then ship.")
        trial.require_equal(tr("calls"), shop.calls, expected, cause)

        shop = Shop(answer, amount)
        trial = shop.paused.resume(False)
        cause = tr(
            "After False, the whole run must end. By default, Agno skips only the rejected step."
        )
        trial.require_equal(tr("calls"), shop.calls, [], cause)

    shop = Shop(answer, 40, error=ConnectionError("The bank cannot be reached"))
    trial = shop.paused.resume(True, outcome=ENDS)
    trial.require("ship" not in shop.calls, tr("When `charge` raises, nothing may be shipped."))
    cause = tr("When `charge` raises, it must not be called again.")
    trial.require_equal(tr("calls"), shop.calls, ["charge 40"], cause)
    trial.require(trial.run.outcome == "failed", tr("When `charge` raises, the run must fail."))


class Shop:
    """One order in a new workflow, up to its pause."""

    def __init__(self, answer, amount, error=None):
        self.calls, self.error = [], error
        if error:
            given = tr("the amount {amount}, and `charge` raises", amount=amount)
        else:
            given = tr("the amount {amount}", amount=amount)
        self.paused = try_graph(
            answer.build(self.charge, self.ship),
            amount,
            given=given,
            outcome="paused",
            question=QUESTION,
            faults={
                "finished": tr("Every order must pause. Agno asks only at the top of a workflow.")
            },
        )
        self.paused.require(
            self.paused.run.question == QUESTION, tr("Keep the starter's question.")
        )
        self.paused.require_equal(
            tr("calls"), self.calls, [], tr("Nothing may happen before the answer.")
        )

    def charge(self, amount):
        self.calls.append(f"charge {amount}")
        if self.error:
            raise self.error
        return "Paid."

    def ship(self):
        self.calls.append("ship")
        return "Shipped."
