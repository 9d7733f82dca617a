"""What each framework calls the parts of a picture."""

from typing import NamedTuple


class Words(NamedTuple):
    start: str = ""  # In place of START and END.
    end: str = ""
    subgraph: str = "{name}"  # The title of its box.
    # These stand in the legend, for each kind of edge.
    static: str = "always"
    conditional: str = "router"
    command: str = "Command"
    barrier: str = "waits for all"
    join: str = ""  # If a barrier is drawn as a shape of its own, the caption of that shape.


_WORDS = {
    "agent_framework": Words(
        start="input",
        end="output",
        subgraph="sub-workflow: {name}",
        static="edge",
        conditional="conditional",
        command="output",
        barrier="waits for every source",
        join="fan-in",
    ),
    "agno": Words(
        start="input",
        end="output",
        subgraph="Workflow: {name}",
        static="next step",
        conditional="decided in the run",
        barrier="waits for every branch",
    ),
}


def words_of(framework: str) -> Words:
    return _WORDS.get(framework, Words())
