from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.models import ModelError, Scripted

OUTAGE = tr(
    "The run still fails when the model is down. Catch `ModelError` around the call of the model."
)
HIDDEN = tr("Catching every exception hides bugs. Catch only `ModelError`.")


def check(answer):
    def attempt(given, reply, **expected):
        asked = []

        def respond(request):
            asked.append(request)
            if isinstance(reply, Exception):
                raise reply
            return reply

        graph = answer.build(Scripted(respond), nodes=["classify", "answer", "hand_over"])
        trial = try_graph(graph, {"ticket": "Is it dishwasher safe?"}, given=given, **expected)
        trial.require(len(asked) == 1, tr("Ask the model once for each ticket."))
        return trial

    handed_over = ["classify", "hand_over"]
    attempt(
        tr("a model that replies as asked"), '{"kind": "question"}', path=["classify", "answer"]
    ).require_path(tr("A reply of the right shape goes to `answer`."))
    attempt(
        tr("a model that replies with a sentence"), "Hard to say.", path=handed_over
    ).require_path(tr("A reply of the wrong shape goes to `hand_over`."))
    attempt(
        tr("a model that replies with another kind"), '{"kind": "no question"}', path=handed_over
    ).require_path(tr("This reply is not a `Sorting`, although it contains the word `question`."))
    attempt(
        tr("a model whose server is down"),
        ModelError("The server refused the connection."),
        path=handed_over,
        faults={ModelError: OUTAGE},
    ).require_path(tr("When the model is down, a ticket goes to `hand_over`."))
    for bug, cause in [
        (ZeroDivisionError("division by zero"), HIDDEN),
        (ValueError("wrong setting"), tr("A `ValueError` is a bug too, so it must fail the run.")),
    ]:
        given = tr("a bug that raises {error} while the model is asked", error=type(bug).__name__)
        attempt(given, bug, outcome="failed", faults={"finished": cause})
