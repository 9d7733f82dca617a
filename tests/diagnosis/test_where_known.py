"""One graph for each finding about a graph, to prove where the manual says that it is known."""

import operator
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from kit import END, diagnose, observe, read_thread
from kit.diagnosis.sentences import CODES
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import count, until, wire
from tests.diagnosis.in_chinese import assert_same_in_chinese

PAGE = (Path(__file__).parents[2] / "docs/findings.md").read_text(encoding="utf-8")
TABLES = PAGE.partition("## Findings in")[2]
IN_A_THREAD = dict(re.findall(r"^\| `(\w+)` \|[^|]+\|(?: ([^|]+) \|)?$", TABLES, re.M))


class Adding(TypedDict):
    count: Annotated[int, operator.add]


class Hidden(TypedDict):
    count: Annotated[int, operator.add] | None


class WithDefault(TypedDict):
    count: Annotated[int, operator.add] = 5


def swallow(on):
    with suppress(Exception):
        on.interrupt("Sure?")


def case(edges, **options):
    return {"edges": edges, **options}


def cases(on):
    async def fetch():
        return END

    return {
        "unreachable_node": case("START>a a>END b>END"),
        "dead_end": case("START>a"),
        "loop_without_exit": case("START>a a>b b>a"),
        "two_ways_out": case("START>a a>b b>END", routers=[("a", lambda state: END)]),
        "reducer_ignored": case("START>a a>END", schema=Hidden),
        "default_ignored": case("START>a a>END", schema=WithDefault),
        "unknown_destination": case("START>a", routers=[("a", lambda state: "typo")]),
        "no_destination": case("START>a", routers=[("a", lambda state: [])]),
        "join_ran_twice": case("START>a,b a>c b>d d>c c>END"),
        "barrier_never_opened": case(
            "a+b>c START>d c>END", routers=[("d", lambda state: "a", ["a", "b"])]
        ),
        "step_limit": case("START>a", a=count, routers=[("a", until(99, "a"))]),
        "stopped_in_loop": case("START>a", a=count, routers=[("a", until(99, "a"))]),
        "interrupt_swallowed": case("START>a a>END", a=lambda state: swallow(on)),
        "not_awaited": case("START>a", routers=[("a", lambda state: [fetch()])]),
        "unknown_key": case("START>a a>END", a=lambda state: {"cuont": 1}),
        "state_mutated": case("START>a a>END", a=lambda state: state.update(count=2)),
        "write_conflict": case("START>a,b a>END b>END", a=count, b=count),
        "duplicated_items": case(
            "START>a a>b b>END",
            a=lambda state: {"log": [1]},
            b=lambda state: {"log": state["log"] + [2]},
        ),
        "added_twice": case("START>a a>END", schema=Adding, a=count),
    }


def test_the_manual_lists_every_finding():
    frameworks = (Path(__file__).parents[2] / "docs/frameworks.md").read_text(encoding="utf-8")
    of_other_frameworks = set(re.findall(r"^\| `(\w+)` \| (?:finding|notice)", frameworks, re.M))
    assert IN_A_THREAD.keys() | of_other_frameworks == CODES


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("code", cases(None))
def test_a_finding_is_known_where_the_manual_says(code):
    kit, langgraph = ENGINES.values()
    app = wire(**cases(langgraph)[code], on=langgraph, saver=InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    runs = [
        observe(wire(**cases(kit)[code]), {"count": 1}, max_steps=5),
        observe(app, {"count": 1}, config, max_steps=5),
        *read_thread(app, config),
    ]
    found = [[finding.code for finding in diagnose(run, notices=True)] for run in runs]
    is_live, is_stored = IN_A_THREAD[code] != "only", IN_A_THREAD[code] != "no"
    assert [code in codes for codes in found] == [is_live, is_live, is_stored]
    for run in runs:
        assert_same_in_chinese(run)
