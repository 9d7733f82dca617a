from itertools import count

from kit.grading.trials import try_graph

ADVANCE = 100
ENDINGS = {
    False: ("partly_refunded", "After a refusal, pay nothing more."),
    True: ("refunded", "After an approval, pay the rest, and only the rest."),
}


class Bank:
    """The learner's graph, and what it has paid on the latest order."""

    def __init__(self, answer):
        self.numbers = count(1)
        self.payments = []
        self.graph = answer.build(self.pay)

    def pay(self, order, amount):
        self.payments.append((order, amount))

    def refund(self, amount):
        self.order, self.payments = f"A{next(self.numbers)}", []
        if amount > ADVANCE:
            outcome, faults = "paused", {"finished": "More than 100 must pause for an answer."}
        else:
            outcome, faults = "finished", {"paused": "Up to 100 is paid without asking."}
        order = {"order": self.order, "amount": amount}
        return try_graph(self.graph, order, outcome=outcome, faults=faults)

    def require_paid(self, trial, amounts, cause):
        expected = [(self.order, amount) for amount in amounts]
        trial.require_equal("payments", self.payments, expected, cause)


def check(answer):
    bank = Bank(answer)
    for amount in (250, 101, 1000):
        for approved in ENDINGS:
            check_large(bank, amount, approved)
    for amount in (80, 100, 1):
        trial = bank.refund(amount)
        bank.require_paid(trial, [amount], "Up to 100 is paid in full, in one payment.")
        trial.require_state({"status": "refunded"}, "An order paid in full ends as `refunded`.")


def check_large(bank, amount, approved):
    paused = bank.refund(amount)
    if bank.payments:
        rule = "Before the pause, pay the first 100 and nothing else."
    elif bank.order == "A1":
        rule = "The first 100 must not wait for the answer: pay it before the pause."
    else:
        rule = "An earlier order got its first 100, and this one did not. Do they share a flag?"
    bank.require_paid(paused, [ADVANCE], rule)

    trial = paused.resume(approved, faults={"paused": "Ask only once."})
    status, rule = ENDINGS[approved]
    if bank.payments[1:2] == [(bank.order, ADVANCE)]:
        rule = (
            "The first 100 was paid twice: a resumed node starts again from its first line, "
            "with the state as it was before that node."
        )
    bank.require_paid(trial, [ADVANCE, amount - ADVANCE] if approved else [ADVANCE], rule)
    trial.require_state({"status": status}, f"The money is right, but it must end as `{status}`.")
