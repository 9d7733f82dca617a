from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph

DESKS = ["legal", "manager", "billing", "technical", "manual_review"]
TYPES = ["BILLING", "TECHNICAL", "COMPLAINT", "MANUAL_REVIEW"]
TEXTS = ["Help.", "Ask my lawyer.", "MY LAWYER WILL CALL"]
NO_DEFAULT = "No case held, so the ticket went nowhere. Add a default: a `Case` with no `when`."


def check(answer):
    graph = answer.graph(nodes=DESKS)
    tickets = grid(ticket=TEXTS, problem_type=TYPES, amount=[20, 900, 500, 501])
    for ticket in tickets + generated(any_ticket):
        desk, rule = desk_for(**ticket)
        trial = try_graph(graph, ticket, path=[desk])
        visited = [node for node in trial.run.trace if node in DESKS]
        trial.require(visited or desk != "manual_review", NO_DEFAULT)
        trial.require(len(visited) <= 1, "Only one of the five nodes may run for a ticket.")
        if visited == ["manager"] and desk != "legal" and ticket["problem_type"] != "BILLING":
            trial.fail("The manager is only for BILLING tickets, however large the amount.")
        trial.require(visited == [desk], rule)


def any_ticket(random):
    return {
        "ticket": random.choice(["It broke.", "Why so much?", "Lawyers are next."]),
        "problem_type": random.choice(TYPES),
        "amount": random.randint(0, 1000),
    }


def desk_for(ticket, problem_type, amount):
    """The node, and the rule that another choice breaks."""
    if "lawyer" in ticket:
        return (
            "legal",
            "A lawyer outranks every type. In a gateway the highest number is asked first.",
        )
    if "lawyer" in ticket.lower():
        return "legal", "Look for `lawyer` in any letter case."
    if problem_type == "TECHNICAL":
        return "technical", "A TECHNICAL ticket with no lawyer goes to `technical`."
    if problem_type != "BILLING":
        return "manual_review", "A ticket that fits no other rule goes to `manual_review`."
    if amount > 500:
        return "manager", "Both `billing` and `manager` fit here, so `manager` must be asked first."
    if amount == 500:
        return "billing", "Exactly 500 stays with `billing`: the manager gets only what is over."
    return "billing", "A BILLING ticket of up to 500 with no lawyer goes to `billing`."
