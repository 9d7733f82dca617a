import json

from kit.grading.cases import try_call
from kit.grading.inputs import generated
from kit.grading.words import tr
from kit.models import ReplyError

SPECIALISTS = ["TECHNICAL", "BILLING", "COMPLAINT"]
PERSON = "MANUAL_REVIEW"


def reply(problem_type="BILLING", confidence=0.9):
    return json.dumps({"problemType": problem_type, "confidence": confidence})


USABLE = tr("Return a known type in capital letters if its confidence is from 0.8 to 1.")
UNSURE = tr("For a confidence below 0.8, return `MANUAL_REVIEW`.")
WRAPPED = tr("The JSON in this reply is good. `parse_reply` accepts a code fence or extra words.")
INCOMPLETE = tr("Return `MANUAL_REVIEW` unless the reply has one complete object with both keys.")
NOT_A_NUMBER = tr("This confidence is not a number, so `parse_reply` refuses it.")
TOO_SURE = tr("A confidence above 1 is not valid, so return `MANUAL_REVIEW`.")
UNKNOWN = tr("The model made up a type of its own, so return `MANUAL_REVIEW`.")
ANY_CASE = tr("Accept a type in capital or small letters, and return it in capital letters.")

CASES = [
    *((reply(each), each, USABLE) for each in SPECIALISTS),
    (f"```json\n{reply()}\n```", "BILLING", WRAPPED),
    (f"Sure! {reply()} Anything else?", "BILLING", WRAPPED),
    ("", PERSON, INCOMPLETE),
    ("It is BILLING, I think.", PERSON, INCOMPLETE),
    ('{"problemType": "BILLING"}', PERSON, INCOMPLETE),
    ('{"confidence": 0.9}', PERSON, INCOMPLETE),
    (reply()[:-1], PERSON, INCOMPLETE),
    (f"{reply()} or {reply('TECHNICAL')}", PERSON, INCOMPLETE),
    (reply("Billing"), "BILLING", ANY_CASE),
    (reply("technical"), "TECHNICAL", ANY_CASE),
    (reply(PERSON), PERSON, tr("If the model replies `MANUAL_REVIEW`, return that.")),
    (reply("REFUND"), PERSON, UNKNOWN),
    *((reply(each), PERSON, UNKNOWN) for each in ["NOT_BILLING", "BILL", ""]),
    (reply(None), PERSON, tr("If the type is not a text, return `MANUAL_REVIEW`.")),
    (reply(confidence=0.79), PERSON, UNSURE),
    (reply(confidence=0.799), PERSON, tr("Do not round the confidence: 0.799 is below 0.8.")),
    (reply(confidence=0.8), "BILLING", tr("A confidence of exactly 0.8 is enough.")),
    (reply(confidence=1), "BILLING", tr("A confidence of exactly 1 is allowed.")),
    (reply(confidence=90), PERSON, TOO_SURE),
    (reply(confidence=1.01), PERSON, TOO_SURE),
    (reply(confidence=float("nan")), PERSON, NOT_A_NUMBER),
    (reply(confidence=True), PERSON, NOT_A_NUMBER),
]


def any_case(random):
    problem_type, confidence = random.choice(SPECIALISTS), random.randint(50, 100) / 100
    text = reply(random.choice([problem_type, problem_type.title()]), confidence)
    return (text, problem_type, USABLE) if confidence >= 0.8 else (text, PERSON, UNSURE)


def check(answer):
    normalise = answer.function("normalise")
    for text, expected, rule in CASES + generated(any_case):
        call = try_call(normalise, text, catch=(ReplyError, ValueError))
        call.require(
            not isinstance(call.error, ReplyError),
            tr("`normalise` must not raise. Catch the `ReplyError`, and return `MANUAL_REVIEW`."),
        )
        call.require(
            call.error is None, tr("`normalise` must not raise an error. {rule}", rule=rule)
        )
        call.require_result(expected, rule)
