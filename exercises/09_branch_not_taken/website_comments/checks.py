import json

from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.models import Scripted

NODES = ["ask_model", "parse", "publish", "hide", "tell_author", "ask_person"]
PLAIN, LINK = "A good article.", "More at http://example.org"
FINE, SPAM, MAYBE = (json.dumps({"verdict": verdict}) for verdict in ["fine", "spam", "maybe"])
HIDDEN = ["hide", "tell_author"]
WRAPPED = tr("This reply has a verdict, although there is other text around its JSON.")
ANYWHERE = tr("Look for `http` anywhere in the text, also next to punctuation or other letters.")
NO_VERDICT = tr("A reply without the verdict `fine` or `spam` must go only to `ask_person`.")

# The comment, the model's reply, the nodes after `parse`, and the rule.
CASES = [
    (PLAIN, FINE, ["publish"], tr("A fine comment without a link must go only to `publish`.")),
    (PLAIN, f"```json\n{FINE}\n```", ["publish"], WRAPPED),
    (LINK, FINE, ["ask_person"], tr("A fine comment with a link must go only to `ask_person`.")),
    ("See this (https://example.org).", FINE, ["ask_person"], ANYWHERE),
    (PLAIN, SPAM, HIDDEN, tr("Spam must go to `hide`, and then to `tell_author`.")),
    (LINK, SPAM, HIDDEN, tr("Spam is hidden even if it has a link. No person needs to read it.")),
    (PLAIN, f"It is not fine. {SPAM} Sorry!", HIDDEN, WRAPPED),
    (PLAIN, MAYBE, ["ask_person"], NO_VERDICT),
    (PLAIN, "It may be fine, or it may be spam.", ["ask_person"], NO_VERDICT),
    (LINK, "", ["ask_person"], NO_VERDICT),
]


def check(answer):
    for text, reply, last_nodes, rule in CASES:
        trial = try_comment(answer, text, False, reply, ["ask_model", "parse", *last_nodes])
        trial.require(
            trial.path[:2] == ["ask_model", "parse"],
            tr("A comment that is not from the staff must go to `ask_model`, and then to `parse`."),
        )
        trial.require_path(rule)
    for text in [PLAIN, LINK]:
        trial = try_comment(answer, text, True, SPAM, ["publish"])
        trial.require_path(tr("A comment from the staff must go directly to `publish`."))


def try_comment(answer, text, staff, reply, path):
    graph = answer.build(Scripted(lambda request: reply), nodes=NODES)
    given = tr(
        "text={text!r}, staff={staff}, and the model replies {reply!r}",
        text=text,
        staff=staff,
        reply=reply,
    )
    return try_graph(graph, {"text": text, "staff": staff}, given=given, path=path)
