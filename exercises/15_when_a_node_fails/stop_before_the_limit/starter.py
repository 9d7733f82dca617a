# build(read_page) returns a compiled graph. Its input is the empty dict {}.
#
# `read_page(number)` returns a list of prices. The first page has the number 1. An empty list
# means that there are no more pages.
#
#   search   reads the next page. It reads one page in each step, and no page twice.
#   choose   writes the lowest price of all the pages that were read to `best`, or None.
#   reply    writes the `status`: "complete" if the empty page was read, and otherwise "partial".
#
# Every run ends with `choose` and then `reply`. Use only these three nodes.
# The caller sets a `recursion_limit` of 4 or more. The run must finish within it, and must read
# as many pages as that limit allows.
import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.managed import RemainingSteps


def build(read_page):
    raise NotImplementedError
