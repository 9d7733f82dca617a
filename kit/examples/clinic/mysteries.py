"""Eight cases in which the clinic's graph has faults that the learner must find."""

from typing import Literal, NamedTuple, get_args

from kit.engine.graph import CompiledGraph
from kit.examples.clinic.faulty_graph import build
from kit.text.translation import tr, tr_later


class Mystery(NamedTuple):
    complaint: str
    faults: tuple[str, ...]


Number = Literal[1, 2, 3, 4, 5, 6, 7, 8]

# These are the answers. Try the cases before you read them.
_MYSTERIES = [
    Mystery(tr_later("A draft with no sources was published."), ("swapped_targets",)),
    Mystery(tr_later("The reviewer answered, but neither branch ran."), ("json_only_in_prompt",)),
    Mystery(tr_later("The draft was sent back, and no rewrite came."), ("no_back_edge",)),
    Mystery(tr_later("It looks as if the article was published twice."), ("double_log",)),
    Mystery(tr_later("The reviewer answered, but neither branch ran."), ("conditions_on_edges",)),
    Mystery(tr_later("Neither branch ran, whatever the topic."), ("missing_setting",)),
    Mystery(tr_later("The draft was sent back, and no rewrite came."), ("no_outgoing_edge",)),
    Mystery(
        tr_later("Nothing is published. There may be more than one bug."),
        ("json_only_in_prompt", "swapped_targets"),
    ),
]


def mystery(case: Number = 1) -> CompiledGraph:
    """The clinic's graph with faults that are not named. Run it on its default input."""
    return build(**dict.fromkeys(reveal(case), True))


def complaint(case: Number) -> str:
    """What the owner of a mystery case reports."""
    return tr(_look_up(case).complaint)


def reveal(case: Number) -> list[str]:
    """The switches of `build` that are on in a mystery case."""
    return list(_look_up(case).faults)


def _look_up(case: Number) -> Mystery:
    if type(case) is not int or case not in get_args(Number):
        raise ValueError(
            tr(
                "There is no case {case!r}. Pick one from 1 to {last}.",
                case=case,
                last=len(_MYSTERIES),
            )
        )
    return _MYSTERIES[case - 1]
