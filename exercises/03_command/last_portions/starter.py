# Define `graph`, with the nodes reserve, cook and offer_rest.
# Its input is `wanted` (1 or more) and `left`, the portions in the kitchen (0 or more).
#
#   portions               trace                 status       `left` afterwards
#   enough                 reserve, cook         "cooking"    less by `wanted`
#   some, but not enough   reserve, offer_rest   "offered"    unchanged
#   none                   reserve               "sold_out"   unchanged
#
# `reserve` itself takes the portions off `left`, so that nobody else can have them.
# Declare `cook` and `offer_rest` among its destinations, and change nothing in place.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph
