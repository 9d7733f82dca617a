# Define `graph`, the security check. Its nodes are badge, scan, search and clear.
#
#   crew    metal_grams   trace
#   True    any           badge, clear
#   False   under 50      scan, clear
#   False   50 or more    scan, search, clear
#
# Only `clear` writes the status "cleared". The other nodes do not need to write anything.
# You can use the two functions below as routers. They return True or False.
from typing import TypedDict

from kit import END, START, StateGraph


def is_crew(state):
    return state["crew"]


def sets_off_alarm(state):
    return state["metal_grams"] >= 50
