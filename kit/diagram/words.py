"""What each framework calls the parts of a picture."""

from typing import NamedTuple

from kit.text.translation import tr, tr_as


class Words(NamedTuple):
    # These stand in the legend, for each kind of edge.
    static: str
    conditional: str
    command: str
    barrier: str
    start: str = ""  # In place of START and END.
    end: str = ""
    subgraph: str = "{name}"  # The title of its box.
    join: str = ""  # If a barrier is drawn as a shape of its own, the caption of that shape.


def words_of(framework: str) -> Words:
    own_words = {
        "agent_framework": Words(
            static=tr_as("diagram", "edge"),
            conditional=tr_as("diagram", "conditional"),
            command=tr_as("diagram", "output"),
            barrier=tr("waits for every source"),
            start=tr_as("diagram", "input"),
            end=tr_as("diagram", "output"),
            subgraph=tr("sub-workflow: {name}"),
            join=tr("fan-in"),
        ),
        "agno": Words(
            static=tr_as("diagram", "next step"),
            conditional=tr("decided in the run"),
            command="Command",
            barrier=tr("waits for every branch"),
            start=tr_as("diagram", "input"),
            end=tr_as("diagram", "output"),
            subgraph="Workflow: {name}",
        ),
    }
    return own_words.get(framework) or Words(
        static=tr_as("diagram", "always"),
        conditional=tr_as("diagram", "router"),
        command="Command",
        barrier=tr("waits for all"),
    )
