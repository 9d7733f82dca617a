# `build` returns a workflow whose input is a text. It has these executors, and may have more:
#
# - `write` makes one draft with `improve(text)`: first from the input, later from the last draft.
# - `publish` gets the first draft for which `is_good(text)` is true, and yields its text.
# - `give_up` runs if the third draft is not good either. It yields "No draft was good enough."
#
# Each draft takes one run of `write` and one call of `improve`. One workflow object must work for
# any number of inputs.
from dataclasses import dataclass

from agent_framework import Case, Default, WorkflowBuilder, WorkflowContext, executor


@dataclass
class Draft:
    text: str
    number: int  # The first draft has the number 1.


def build(improve, is_good):
    raise NotImplementedError
