import json

from kit.grading.cases import try_call
from kit.grading.inputs import generated
from kit.models import ReplyError

SPECIALISTS = ["TECHNICAL", "BILLING", "COMPLAINT"]
PERSON = "MANUAL_REVIEW"


def reply(problem_type="BILLING", confidence=0.9):
    return json.dumps({"problemType": problem_type, "confidence": confidence})


SOUND = "A known type with a confidence from 0.8 to 1 is returned, in capitals."
UNSURE = "A confidence below 0.8 goes to a person."
WRAPPED = "This reply holds one good object. `parse_reply` unwraps a code fence or chatter."
UNUSABLE = "A reply without exactly one whole object that has both fields goes to a person."
NO_NUMBER = "This confidence is no real number, so a person decides. `parse_reply` refuses it."
TOO_SURE = "A confidence above 1 is on some other scale: it goes to a person."
ANY_CASE = "Accept a type in any letter case, and return it in capitals."

CASES = [
    *((reply(each), each, SOUND) for each in SPECIALISTS),
    (f"```json\n{reply()}\n```", "BILLING", WRAPPED),
    (f"Sure! {reply()} Anything else?", "BILLING", WRAPPED),
    ("", PERSON, UNUSABLE),
    ("It is BILLING, I think.", PERSON, UNUSABLE),
    ('{"problemType": "BILLING"}', PERSON, UNUSABLE),
    ('{"confidence": 0.9}', PERSON, UNUSABLE),
    (reply()[:-1], PERSON, UNUSABLE),
    (f"{reply()} or {reply('TECHNICAL')}", PERSON, UNUSABLE),
    (reply("Billing"), "BILLING", ANY_CASE),
    (reply("technical"), "TECHNICAL", ANY_CASE),
    (reply(PERSON), PERSON, "A model that asks for a person gets one."),
    (reply("REFUND"), PERSON, "The model made up a type of its own: that goes to a person."),
    (reply(None), PERSON, "A type that is no text goes to a person."),
    (reply(confidence=0.79), PERSON, UNSURE),
    (reply(confidence=0.8), "BILLING", "A confidence of exactly 0.8 is enough."),
    (reply(confidence=1), "BILLING", "A confidence of exactly 1 is within the range."),
    (reply(confidence=90), PERSON, TOO_SURE),
    (reply(confidence=1.01), PERSON, TOO_SURE),
    (reply(confidence=float("nan")), PERSON, NO_NUMBER),
    (reply(confidence=True), PERSON, NO_NUMBER),
]


def any_case(random):
    problem_type, confidence = random.choice(SPECIALISTS), random.randint(50, 100) / 100
    text = reply(random.choice([problem_type, problem_type.title()]), confidence)
    return (text, problem_type, SOUND) if confidence >= 0.8 else (text, PERSON, UNSURE)


def check(answer):
    normalise = answer.function("normalise")
    for text, expected, rule in CASES + generated(any_case):
        call = try_call(normalise, text, catch=(ReplyError, ValueError))
        call.require(
            not isinstance(call.error, ReplyError),
            "`normalise` must never raise. Catch the `ReplyError`, and send the reply to a person.",
        )
        call.require(call.error is None, f"`normalise` must never raise. {rule}")
        call.require_result(expected, rule)
