# Define `graph`, with the nodes review, finish and reject, and any others that you want.
# Its input is reply, amount and paid. Exactly one of the three runs, by the first rule that fits:
#
#   the order is not paid                           reject
#   the reply does not parse as a Suggestion        review
#   the model suggests review or reject             that node
#   its refund is not from 1 to the order's amount  review
#   the order's amount is over 100                  review
#   anything else                                   finish
#
# `refund` ends as the suggested sum after finish, and as 0 after review or reject.
from typing import Literal

from pydantic import BaseModel

from kit import END, START, StateGraph
from kit.models import ReplyError, parse_reply


class Suggestion(BaseModel):
    next: Literal["review", "finish", "reject"]
    refund: int


class Claim(BaseModel):
    reply: str
    amount: int
    paid: bool
    next: str = ""  # Yours to use.
    refund: int = 0
