import json

from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.models import ReplyError

ALLOWED = ["finish", "review", "reject"]
UNUSABLE = [
    "",
    "Pay them.",
    '{"next": "finish"}',
    '{"next": "pay_now", "refund": 30}',
    '{"next": "finish", "refund": 12.5}',
]
GOOD = '{"next": "finish", "refund": 30}'
WRAPPED = [f"Sure! {GOOD}", f"```json\n{GOOD}\n```"]
UNPAID = tr("An unpaid order must go to `reject`, whatever the model suggests.")
FAULTS = {
    ReplyError: tr("A bad reply must not fail the run. Catch the `ReplyError`, and go to `review`.")
}


def check(answer):
    graph = answer.graph(nodes=ALLOWED)
    claims = grid(
        way=ALLOWED,
        refund=[30, 80, 81, 1, 0, -5, 5000],
        amount=[80, 200, 100, 101],
        paid=[True, False],
    )
    for claim in claims + generated(any_claim):
        reply = json.dumps({"next": claim["way"], "refund": claim["refund"]})
        node, rule = node_for(**claim)
        trial = require_node(graph, reply, claim["amount"], claim["paid"], node, rule)
        if node == "finish":
            paid_out = tr("After `finish`, `refund` must be the amount that the model suggested.")
            trial.require_state({"refund": claim["refund"]}, paid_out)
    for reply in UNUSABLE:
        rule = tr("A reply that does not parse as a `Suggestion` must go to `review`.")
        require_node(graph, reply, 80, True, "review", rule)
        require_node(graph, reply, 80, False, "reject", UNPAID)
    for reply in WRAPPED:
        rule = tr("`parse_reply` can read this reply. It accepts extra words and a code fence.")
        require_node(graph, reply, 80, True, "finish", rule)


def require_node(graph, reply, amount, paid, node, rule):
    trial = try_graph(graph, {"reply": reply, "amount": amount, "paid": paid}, faults=FAULTS)
    visited = [each for each in trial.run.trace if each in ALLOWED]
    trial.require(len(visited) == 1, tr("Exactly one of `review`, `finish` and `reject` must run."))
    trial.require_equal(tr("node"), visited[0], node, rule)
    if node != "finish":
        trial.require_state(
            {"refund": 0}, tr("`{node}` pays nothing, so `refund` must end as 0.", node=node)
        )
    return trial


def any_claim(random):
    return {
        "way": random.choice(["finish", *ALLOWED]),
        "refund": random.randint(0, 120),
        "amount": random.randint(1, 150),
        "paid": random.random() < 0.9,
    }


def node_for(way, refund, amount, paid):
    """The expected node, and the sentence to show if another node runs."""
    if not paid:
        return "reject", UNPAID
    if way != "finish":
        return way, tr("The model may be more careful than the rules, so go to `{way}`.", way=way)
    if refund > amount:
        return "review", tr("A refund of more than the order's amount must go to `review`.")
    if refund < 1:
        return "review", tr("A refund of less than 1 must go to `review`.")
    if amount > 100:
        return "review", tr("An order over 100 must go to `review`, even if the refund is small.")
    return "finish", tr("This refund is allowed by every rule, so it must go to `finish`.")
