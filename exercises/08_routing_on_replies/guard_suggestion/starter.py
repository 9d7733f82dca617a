# Define `graph`, with the nodes `review`, `finish` and `reject`. You may add other nodes.
# Its input has the keys `reply`, `amount` and `paid`. Exactly one of the three nodes must run.
# The first rule that fits decides:
#
#   the order is not paid                                  reject
#   parse_reply cannot read the reply as a Suggestion      review
#   the model suggests review or reject                    the suggested node
#   the refund is less than 1, or more than `amount`       review
#   `amount` is over 100                                   review
#   any other case                                         finish
#
# After `finish`, `refund` must be the suggested refund. After the other two nodes, it must be 0.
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
    next: str = ""  # You can write your decision here.
    refund: int = 0
