import json

from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.models import Scripted

ARTICLE = {"draft": "Tide pools."}


def review(result):
    return json.dumps({"review_result": result, "reason": "Yes and No.", "draft_content": "..."})


def check(answer):
    for result in ["Yes", "No"]:
        check_strict_server(answer, result)
        for text in [f"```json\n{review(result)}\n```", f"Sure! {review(result)} Goodbye."]:
            cause = tr("A model may put other text around its JSON. Read it with `parse_reply`.")
            given = tr("the reply {reply!r}", reply=text)
            require_result(answer, Scripted([text]), given, result, cause)
    for result in ["Maybe", "yes", "Not sure", "", "Yes, but no"]:
        check_other_result(answer, result)


def check_other_result(answer, result):
    graph = answer.build(Scripted([review(result)]))
    given = tr("the reply {reply!r}", reply=review(result))
    trial = try_graph(graph, ARTICLE, given=given, outcome=("finished", "failed"))
    trial.require(
        trial.run.outcome == "failed",
        tr(
            "The run must fail unless the result is exactly `Yes` or `No`. "
            "Use a `Literal` for that."
        ),
    )


def check_strict_server(answer, result):
    schemas, prompts = [], []

    def reply(request):
        schemas.append(request.schema)
        prompts.extend(message.content for message in request.messages)
        return review(result) if request.schema else "I have read it, and I have some thoughts."

    given = tr(
        "a model that says {result}, but in JSON only if it is given a schema", result=result
    )
    graph = answer.build(Scripted(reply))
    trial = try_graph(graph, ARTICLE, given=given, outcome=("finished", "failed"))
    trial.require(schemas, tr("Your graph never asked the model."))
    trial.require(any(schemas), tr("Only the prompt asks for JSON. Pass `schema=Opinion` too."))
    trial.require(ARTICLE["draft"] in " ".join(prompts), tr("The prompt must contain the draft."))
    require_result(
        answer, Scripted(reply), given, result, tr("This reply is plain JSON, and must parse.")
    )


def require_result(answer, model, given, result, cause):
    trial = try_graph(answer.build(model), ARTICLE, given=given, faults={ValueError: cause})
    trial.require_state(
        {"review_result": result}, tr("`review_result` must be the model's result.")
    )
