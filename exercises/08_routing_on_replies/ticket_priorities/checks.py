from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph
from kit.grading.words import tr

TEAMS = ["legal", "manager", "billing", "technical", "manual_review"]
TYPES = ["BILLING", "TECHNICAL", "COMPLAINT", "MANUAL_REVIEW"]
TEXTS = ["Help.", "My lawyer will call.", "Ask my lawyer.", "MY LAWYER WILL CALL"]
NO_DEFAULT = tr(
    "No case was true, so no node ran. Add a default, which is a `Case` with no `when`."
)


def check(answer):
    graph = answer.graph(nodes=TEAMS)
    tickets = grid(ticket=TEXTS, problem_type=TYPES, amount=[20, 900, 500, 501])
    for ticket in tickets + generated(any_ticket):
        team, rule = team_for(**ticket)
        trial = try_graph(graph, ticket, path=[team])
        visited = [node for node in trial.run.trace if node in TEAMS]
        trial.require(visited or team != "manual_review", NO_DEFAULT)
        trial.require(len(visited) <= 1, tr("Only one of the five nodes may run for a ticket."))
        if visited == ["manager"] and team != "legal" and ticket["problem_type"] != "BILLING":
            trial.fail(tr("The manager is only for BILLING tickets, even if the amount is large."))
        trial.require(visited == [team], rule)


def any_ticket(random):
    return {
        "ticket": random.choice(["It broke.", "Why so much?", "Lawyers are next."]),
        "problem_type": random.choice(TYPES),
        "amount": random.randint(0, 1000),
    }


def team_for(ticket, problem_type, amount):
    """The expected node, and the sentence to show if another node runs."""
    if "lawyer" in ticket.split():
        return (
            "legal",
            tr("The rule for `lawyer` comes first. A gateway tests the highest priority first."),
        )
    if "lawyer" in ticket.lower():
        return (
            "legal",
            tr(
                "Find `lawyer` in capital or small letters, anywhere in the text. "
                "It can be next to punctuation, or inside a longer word."
            ),
        )
    if problem_type == "TECHNICAL":
        return "technical", tr("A TECHNICAL ticket without `lawyer` goes to `technical`.")
    if problem_type != "BILLING":
        return "manual_review", tr("A ticket that fits no other rule goes to `manual_review`.")
    if amount > 500:
        return (
            "manager",
            tr("Both `billing` and `manager` fit here, so `manager` must be tested first."),
        )
    if amount == 500:
        return "billing", tr(
            "Exactly 500 goes to `billing`. Only amounts over 500 go to `manager`."
        )
    return "billing", tr("A BILLING ticket of up to 500 without `lawyer` goes to `billing`.")
