from itertools import count

from kit.grading.structure import has_own_node, note_call
from kit.grading.trials import try_graph
from kit.grading.words import tr

ADVANCE = 100
# Each answer that is tried, and the rule for what is paid after it.
REPLIES = [
    (False, tr("After a refusal, pay nothing more.")),
    (True, tr("After an approval, pay the rest, and only the rest.")),
    ("no", tr('The answer `"no"` is a refusal, but Python counts this text as true.')),
    ("yes", tr("Only `True` approves the rest. Every text is a refusal.")),
    ("not True", tr("A text that contains the word `True` is still a refusal.")),
    ("True", tr('The text `"True"` is not the value `True`, so it is a refusal.')),
    (1, tr("Python counts `1` as equal to `True`, but it is not an approval. Compare with `is`.")),
]


class Bank:
    """The learner's graph, and what it has paid on the latest order."""

    def __init__(self, answer):
        self.numbers = count(1)
        self.payments = []
        self.graph = answer.build(self.pay)

    def pay(self, order, amount):
        note_call("pay")
        self.payments.append((order, amount))

    def refund(self, amount):
        self.order, self.payments = f"A{next(self.numbers)}", []
        if amount > ADVANCE:
            outcome = "paused"
            faults = {"finished": tr("For more than 100, the run must pause for an answer.")}
        else:
            outcome = "finished"
            faults = {"paused": tr("An amount of up to 100 must be paid without a pause.")}
        order = {"order": self.order, "amount": amount}
        return try_graph(self.graph, order, outcome=outcome, faults=faults)

    def require_paid(self, trial, amounts, cause):
        expected = [(self.order, amount) for amount in amounts]
        trial.require_equal(tr("payments"), self.payments, expected, cause)


def check(answer):
    bank = Bank(answer)
    for amount in (250, 101, 1000):
        for reply, rule in REPLIES:
            check_large(bank, amount, reply, rule)
    for amount in (80, 100, 1):
        trial = bank.refund(amount)
        bank.require_paid(trial, [amount], tr("An amount of up to 100 needs exactly one payment."))
        trial.require_state({"status": "refunded"}, tr("A full refund must end as `refunded`."))


def check_first_payment(bank, paused):
    if bank.payments:
        rule = tr("Before the pause, pay the first 100 and nothing else.")
    elif bank.order == "A1":
        rule = tr("The first 100 must not wait for the answer. Pay it before the pause.")
    else:
        rule = tr(
            "An earlier order got its first 100, but this one did not. Do they share a variable?"
        )
    bank.require_paid(paused, [ADVANCE], rule)


def check_large(bank, amount, reply, rule):
    paused = bank.refund(amount)
    check_first_payment(bank, paused)
    trial = paused.resume(reply, faults={"paused": tr("The run must pause only once.")})
    approved = reply is True
    status = "refunded" if approved else "partly_refunded"
    if bank.payments[1:2] == [(bank.order, ADVANCE)]:
        rule = tr(
            "The first 100 was paid twice. A resumed node starts again from its first line, "
            "with the state as it was before that node."
        )
    bank.require_paid(trial, [ADVANCE, amount - ADVANCE] if approved else [ADVANCE], rule)
    trial.require_state(
        {"status": status}, tr("After this answer, `status` must be `{status}`.", status=status)
    )
    paused.require(
        has_own_node(paused.run, "pay"),
        tr(
            "The first payment needs a node of its own, which does not pause. A variable that "
            "remembers the payment is lost if the program restarts during the pause."
        ),
    )
