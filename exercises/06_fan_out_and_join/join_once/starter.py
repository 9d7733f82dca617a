# Define the state as a TypedDict, and a compiled `graph` with the six nodes below.
# - `artwork` and `transcribe` need nothing;
# - `chapters` and `translate` need `transcribe`, and `dub` needs `translate`;
# - `publish` needs all the others.
#
# If b needs a, there must be a path of edges from a to b. It can go through other nodes.
# Each node runs once, in the earliest step that it can.
# The input has the list `files`. `published` must end with those files and the five new ones.
import operator
from typing import Annotated, TypedDict

from kit import END, START, StateGraph

NODES = {
    "artwork": lambda state: {"files": ["cover.png"]},
    "transcribe": lambda state: {"files": ["english.txt"]},
    "chapters": lambda state: {"files": ["chapters.txt"]},
    "translate": lambda state: {"files": ["chinese.txt"]},
    "dub": lambda state: {"files": ["chinese.mp3"]},
    "publish": lambda state: {"published": sorted(state["files"])},
}

# Write your state and your graph here.
