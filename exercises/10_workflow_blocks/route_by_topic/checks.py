from kit.grading.inputs import generated
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.patterns import Workflow

WORDS = ["ai", "api", "python"]
OTHER_WORDS = ["bread", "email", "rapid", "Spain", "pythons", "tips"]
OPENINGS = {"technical": "For engineers: ", "general": "For everyone: "}

LISTED = tr("This topic has a word of `WORDS`, so `technical` must run.")
INSIDE = tr("Letters inside a longer word do not count. Compare whole words.")
ANY_CASE = tr("A word of `WORDS` also counts if it has capital letters.")
PUNCTUATION = tr("Punctuation ends a word too, so splitting on spaces is not enough.")
TOPICS = [
    ("bread", "general", tr("This topic has no word of `WORDS`, so `general` must run.")),
    *((word, "technical", LISTED) for word in WORDS),
    ("bread and python", "technical", LISTED),
    ("email", "general", INSIDE),
    ("rapid trains", "general", INSIDE),
    ("airports", "general", INSIDE),
    ("AI at work", "technical", ANY_CASE),
    ("Learn Python", "technical", ANY_CASE),
    ("what is ai?", "technical", PUNCTUATION),
    ("api-first design", "technical", PUNCTUATION),
]


def any_topic(random):
    words = random.sample(WORDS + OTHER_WORDS, random.randint(1, 3))
    topic = random.choice([" ", ", ", "/"]).join(words)
    return (topic, "technical", LISTED) if set(words) & set(WORDS) else (topic, "general", INSIDE)


def check(answer):
    answer.value("workflow", Workflow)
    workflow = answer.graph("workflow", nodes=list(OPENINGS))
    for topic, style, rule in TOPICS + generated(any_topic):
        trial = try_graph(workflow, topic)
        taken = [node for node in trial.run.trace if node in OPENINGS]
        trial.require(len(taken) == 1, tr("Exactly one of `technical` and `general` must run."))
        trial.require_equal(tr("step"), taken[0], style, rule)
        trial.require_state(
            {"content": OPENINGS[style] + topic},
            tr(
                "The result must be `{opening}` followed by the unchanged topic.",
                opening=OPENINGS[style],
            ),
        )
