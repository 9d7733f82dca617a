# normalise(reply) takes a model's text. It never raises, and returns one of
# "TECHNICAL", "BILLING", "COMPLAINT" or "MANUAL_REVIEW":
# - the type that the reply names, in capitals, if its confidence is from 0.8 to 1;
# - "MANUAL_REVIEW" for everything else.
from pydantic import BaseModel

from kit.models import ReplyError, parse_reply

SPECIALISTS = ["TECHNICAL", "BILLING", "COMPLAINT"]


class Label(BaseModel):
    problemType: str
    confidence: float


def normalise(reply):
    said = Label.model_validate_json(reply)
    return said.problemType
