# Define `graph`, the security lane. Its nodes are badge, scan, search and clear.
#
#   crew    metal_grams   trace
#   True    any           badge, clear
#   False   under 50      scan, clear
#   False   50 or more    scan, search, clear
#
# `clear` writes the status "cleared". The other nodes need not write anything.
# The two questions are written for you, and they answer True or False.
from typing import TypedDict

from kit import END, START, StateGraph


def is_crew(state):
    return state["crew"]


def sets_off_alarm(state):
    return state["metal_grams"] >= 50
