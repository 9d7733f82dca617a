from kit.grading.cases import Case
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr

FALLBACK = tr(
    "When the last attempt fails, the run must go to `pay_at_door`, which writes `unpaid`."
)


def check(answer):
    bank_error = answer.value("BankError", type)
    bank = Bank(answer)
    check_short_waits(bank.graph)
    check_keys(bank)

    for error in [ConnectionError(), TimeoutError(), bank_error(500), bank_error(503)]:
        rule = tr(
            "`{error}` is temporary, so `charge` must get up to 3 attempts in all.",
            error=describe(error),
        )
        trial = bank.order([error] * 2, attempts=3, rule=rule)
        trial.require_state({"status": "paid"}, tr("An order is `paid` if any attempt works."))
    for error in [bank_error(402), bank_error(499)]:
        rule = tr(
            "A `BankError` with a code below 500 is the bank's final answer. Do not try again."
        )
        check_fallback(bank.order([error], attempts=1, rule=rule))
    for error in [ConnectionError(), TimeoutError(), bank_error(500)]:
        rule = tr("After 3 attempts that fail, there must be no further attempt.")
        check_fallback(bank.order([error] * 3, attempts=3, rule=rule))
    for error in [KeyError("card"), PermissionError(), Exception()]:
        rule = tr("A bug must not be tried again, because it would fail in the same way.")
        trial = bank.order([error], attempts=1, rule=rule)
        trial.require(
            trial.run.error is error,
            tr("A bug must fail the run with its exception. Do not hide it."),
        )


def check_short_waits(graph):
    for node in graph.nodes.values():
        for policy in node.retry_policy or ():
            Case().require(
                policy.initial_interval <= 0.05 and not policy.jitter,
                tr("Keep the short wait of the starter: `initial_interval=0.01, jitter=False`."),
            )


def check_keys(bank):
    rule = tr("A `ConnectionError` is temporary, so `charge` must be tried again.")
    trial = bank.order([ConnectionError()], attempts=2, rule=rule, takes_money_first=True)
    cause = tr("The customer must pay once. Every attempt for one order must send the same key.")
    trial.require_equal(tr("payments"), list(bank.payments.values()), [40], cause)
    trial.require(
        any(attempt.failure for task in trial.run.tasks for attempt in task.earlier),
        tr("Let the retry policy of `pay` make the attempts, and not a loop of your own."),
    )
    trial = bank.order([], attempts=1, rule=tr("A payment that works needs only one attempt."))
    cause = tr("The bank ignored this second order. Another order needs another key.")
    trial.require_equal(tr("payments"), list(bank.payments.values()), [40, 40], cause)
    trial.require_state({"status": "paid"}, tr("After a payment, the status must be `paid`."))
    trial = bank.order([], attempts=1, rule=tr("One attempt is enough here."), amount=75)
    cause = tr("`charge` must get the order's `amount`.")
    trial.require_equal(tr("payments"), list(bank.payments.values()), [40, 40, 75], cause)


def check_fallback(trial):
    trial.require(trial.run.outcome == "finished", FALLBACK)
    trial.require(written_by(trial.run, "pay_at_door").get("status") == "unpaid", FALLBACK)
    trial.require_state(
        {"status": "unpaid"}, tr("After `pay_at_door`, the status must stay `unpaid`.")
    )


class Bank:
    """The learner's graph, with a `charge` that raises the errors that each order lists."""

    def __init__(self, answer):
        self.payments = {}  # By key.
        self.orders = 0
        self.graph = answer.build(self.charge, nodes=["pay"])

    def charge(self, key, amount):
        self.attempts += 1
        if self.takes_money_first or not self.errors:
            self.payments.setdefault(key, amount)
        if self.errors:
            raise self.errors.pop(0)

    def order(self, errors, *, attempts, rule, amount=40, takes_money_first=False):
        self.errors, self.attempts, self.takes_money_first = list(errors), 0, takes_money_first
        self.orders += 1
        order = {"order_id": f"T{self.orders}", "amount": amount}
        given = describe_order(order, errors, takes_money_first)
        trial = try_graph(
            self.graph, order, given=given, outcome=("finished", "failed"), max_steps=25
        )
        trial.require_equal(tr("attempts"), self.attempts, attempts, rule)
        return trial


def describe_order(order, errors, takes_money_first):
    keys = ", ".join(f"{key}={value!r}" for key, value in order.items())
    if not errors:
        return keys
    if takes_money_first:
        story = tr("{order}, and charge raises {error} once, after it has taken the money")
    else:
        story = [
            tr("{order}, and charge raises {error} once"),
            tr("{order}, and charge raises {error} twice"),
            tr("{order}, and charge raises {error} 3 times"),
        ][len(errors) - 1]
    return story.format(order=keys, error=describe(errors[0]))


def describe(error):
    name = type(error).__name__
    return f"{name}({error.code})" if hasattr(error, "code") else name
