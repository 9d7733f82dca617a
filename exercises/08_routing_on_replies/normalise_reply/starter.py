# normalise(reply) takes the text of a model's reply. It must never raise an error.
# - If the reply has one of the three types below and a confidence from 0.8 to 1, return that
#   type in capital letters. The reply may use small letters, extra words or a code fence.
# - For every other reply, return "MANUAL_REVIEW".
from pydantic import BaseModel

from kit.models import ReplyError, parse_reply

SPECIALISTS = ["TECHNICAL", "BILLING", "COMPLAINT"]


class Label(BaseModel):
    problemType: str
    confidence: float


def normalise(reply):
    said = Label.model_validate_json(reply)
    return said.problemType
