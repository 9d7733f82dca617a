# Every rule is in the schema, so any reply that parses can be used.
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from kit.models import ReplyError, parse_reply

in_capitals = BeforeValidator(lambda value: str(value).upper())


class Trusted(BaseModel):
    problemType: Annotated[Literal["TECHNICAL", "BILLING", "COMPLAINT"], in_capitals]
    confidence: float = Field(ge=0.8, le=1)


def normalise(reply):
    try:
        return parse_reply(reply, Trusted).problemType
    except ReplyError:
        return "MANUAL_REVIEW"
