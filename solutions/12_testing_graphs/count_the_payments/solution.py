from kit.models import Scripted


def test_claims(build):
    payments = []
    build(Scripted(["valid"]), payments.append).run({"amount": 30})
    assert payments == [30]

    for answer, expected in [(True, [30]), (False, [])]:
        payments = []
        run = build(Scripted(["Maybe"]), payments.append).run({"amount": 30})
        assert run.outcome == "paused"
        run.resume(answer)
        assert payments == expected
