# Define the state, and `graph`: a compiled graph of these six nodes, each of which runs once.
# - artwork and transcribe need nothing;
# - chapters and translate need transcribe; dub needs translate;
# - publish needs all the others.
# Each runs as early as it can. The input is `files`, and `published` must end with every file.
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

# Your state and your graph go here.
