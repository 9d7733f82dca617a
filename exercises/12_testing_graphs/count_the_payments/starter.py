# Write `test_claims`. `build(model, pay)` returns a graph that takes a claim like {"amount": 30}.
# - If the model replies "valid", the graph should call pay(amount) once.
# - After any other reply it should pause without paying. It should then call pay(amount) once
#   if the answer is True, and not at all if the answer is False.
# Your test must pass on a correct graph. It must fail, by an `assert`, on a graph with a bug.
from kit.models import Scripted


def test_claims(build):
    payments = []
    graph = build(Scripted(["valid"]), payments.append)
    assert graph.run({"amount": 30}).outcome == "finished"
