from pydantic import BaseModel

from kit.models import ReplyError, parse_reply

SPECIALISTS = ["TECHNICAL", "BILLING", "COMPLAINT"]


class Label(BaseModel):
    problemType: str
    confidence: float


def normalise(reply):
    try:
        said = parse_reply(reply, Label)
    except ReplyError:
        return "MANUAL_REVIEW"
    problem_type = said.problemType.upper()
    if problem_type in SPECIALISTS and 0.8 <= said.confidence <= 1:
        return problem_type
    return "MANUAL_REVIEW"
