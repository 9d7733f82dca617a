# `build` gets a function summarise(text), which returns a text. Return a compiled graph:
# - Its input has the key `documents`, a list of any number of texts.
# - A node `read` runs once for each document, all in one step. It calls `summarise` once, and
#   writes the summary to the state. An empty summary counts like any other.
# - A node `combine` then runs once. It joins the summaries with "\n", in the order of the
#   documents, and writes that to `digest`. With no documents, it writes "Nothing to read."
# - Two runs at the same time must not mix their values, so keep none outside the state.
import operator
from typing import Annotated, TypedDict

from kit import END, START, Send, StateGraph


def build(summarise):
    """Define the state, the nodes and the router. Then wire them, and compile."""
