from kit.models import Scripted


def test_claims(build):
    paid = []
    assert build(Scripted(["valid"]), paid.append).run({"amount": 5}).outcome == "finished"
    assert paid == [5]

    paused = build(Scripted(["invalid"]), paid.append).run({"amount": 7})
    assert (paused.outcome, paid) == ("paused", [5])
    paused.resume(False)
    assert paid == [5]
    paused.resume(True)
    assert paid == [5, 7]
