# Define `graph`, with the nodes reserve, cook and offer_rest.
# Its input has `wanted` (1 or more) and `left`, the portions in the kitchen (0 or more).
#
#   portions               trace                 status       `left` at the end
#   enough                 reserve, cook         "cooking"    `left` minus `wanted`
#   some, but not enough   reserve, offer_rest   "offered"    unchanged
#   none                   reserve               "sold_out"   unchanged
#
# `reserve` must write the new `left`. The last node of each trace writes the status.
# Declare `cook` and `offer_rest` as destinations of `reserve`. Do not change the state in place.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph
