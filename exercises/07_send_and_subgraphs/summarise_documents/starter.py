# `build` gets a function, summarise(text), which returns a string. Return a compiled graph:
# - its input is `documents`, a list of any number of texts;
# - a node `read` runs once for each document, all in one step, and calls summarise once;
# - a node `combine` then runs once. It sets `digest` to the summaries, in the order of the
#   documents, joined with "\n". With no documents, it sets it to "Nothing to read."
import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


def build(summarise):
    """Define the state, the nodes and the router. Then wire them, and compile."""
