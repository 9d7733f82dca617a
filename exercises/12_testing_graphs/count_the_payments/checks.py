from functools import partial
from typing import TypedDict

from kit import END, START, StateGraph, interrupt
from kit.grading.cases import try_call
from kit.grading.words import tr


class Claim(TypedDict):
    amount: int
    is_valid: bool


def build(model, pay, *, bug=None, names=("rate", "ask", "pay")):
    def rate(state):
        reply = model.invoke("Is this claim valid?").content
        return {"is_valid": reply == "valid" or bug == "trusts_any_reply"}

    def ask(state):
        if bug == "pays_above_the_pause":
            pay(state["amount"])
        answer = interrupt("Pay it?")
        return {"is_valid": (answer or bug == "ignores_no") and bug != "ignores_yes"}

    def make_payment(state):
        pay(0 if bug == "wrong_amount" else state["amount"])

    def after_rate(state):
        if state["is_valid"] and bug == "pays_twice":
            pay(state["amount"])
        return paying if state["is_valid"] else asking

    rating, asking, paying = names
    builder = StateGraph(Claim).add_node(rating, rate).add_node(asking, ask)
    builder.add_node(paying, make_payment).add_edge(START, rating).add_edge(paying, END)
    builder.add_conditional_edges(rating, after_rate)
    builder.add_conditional_edges(asking, lambda state: paying if state["is_valid"] else END)
    return builder.compile()


BUGS = {
    "pays_twice": (
        tr("a graph that pays a valid claim twice"),
        tr("Compare the whole list of payments."),
    ),
    "wrong_amount": (
        tr("a graph that pays the wrong amount"),
        tr("Check the amounts, and not only their number."),
    ),
    "trusts_any_reply": (
        tr("a graph that pays whatever the model replies"),
        tr("Script another reply too."),
    ),
    "pays_above_the_pause": (
        tr("a graph that pays before the person answers"),
        tr("Check the list at the pause."),
    ),
    "ignores_no": (
        tr("a graph that pays after the answer `False`"),
        tr("Resume the run with `False`."),
    ),
    "ignores_yes": (
        tr("a graph that does not pay after the answer `True`"),
        tr("Resume the run with `True`."),
    ),
}


def check(answer):
    test = answer.function("test_claims")
    for bug, (given, advice) in BUGS.items():
        broken = partial(build, bug=bug)
        call = try_call(test, broken, given=given, catch=AssertionError)
        call.require(
            call.error, tr("Your test accepts {graph}. {advice}", graph=given, advice=advice)
        )
    for correct, advice in [
        (build, tr("Compare your test with the table.")),
        (partial(build, names=("a", "b", "c")), tr("Do not check the names of the nodes.")),
    ]:
        call = try_call(test, correct, given=tr("a correct graph"), catch=AssertionError)
        call.require(
            not call.error, tr("Your test fails on a correct graph. {advice}", advice=advice)
        )
