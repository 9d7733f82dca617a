import json

from kit.grading.trials import try_graph
from kit.models import Scripted

ARTICLE = {"draft": "Tide pools."}


def review(result):
    return json.dumps({"review_result": result, "reason": "Yes and No.", "draft_content": "..."})


def check(answer):
    for result in ["Yes", "No"]:
        check_strict_server(answer, result)
        for text in [f"```json\n{review(result)}\n```", f"Sure! {review(result)}"]:
            cause = "A server may ignore the schema and wrap its JSON. Read it with `parse_reply`."
            require_result(answer, Scripted([text]), f"the reply {text!r}", result, cause)

    graph = answer.build(Scripted([review("Maybe")]))
    given = f"the reply {review('Maybe')!r}"
    trial = try_graph(graph, ARTICLE, given=given, outcome=("finished", "failed"))
    trial.require(
        trial.run.outcome == "failed",
        "Only Yes and No may get past parsing. Say so in the schema, with a `Literal`.",
    )


def check_strict_server(answer, result):
    schemas = []

    def reply(request):
        schemas.append(request.schema)
        return review(result) if request.schema else "I have read it, and I have some thoughts."

    given = f"a model that says {result}, but in JSON only if it is given a schema"
    graph = answer.build(Scripted(reply))
    trial = try_graph(graph, ARTICLE, given=given, outcome=("finished", "failed"))
    trial.require(schemas, "Your graph never asked the model.")
    trial.require(any(schemas), "JSON is asked for only in the prompt. Pass `schema=Opinion` too.")
    require_result(answer, Scripted(reply), given, result, "A clean Yes or No must parse.")


def require_result(answer, model, given, result, cause):
    trial = try_graph(answer.build(model), ARTICLE, given=given, faults={ValueError: cause})
    trial.require_state({"review_result": result}, "Write the reviewer's result to the state.")
