import enum
import itertools
import json
import math
import operator
import threading
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, TypedDict

import pytest
from hypothesis import HealthCheck, given, settings
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import TypeAdapter

import kit
from kit import END, add_messages, diagnose, interrupt, load_run
from kit.engine.tracing import watched
from kit.record.as_text import AsText
from kit.record.failure import RecordedError
from kit.record.file import saving
from kit.text.messages import as_chat, removed_id
from tests.conformance.engines import ENGINES
from tests.conformance.plans import build, plans
from tests.diagnosis.graphs import count, until, wire
from tests.record.shown import shown


class Anything(TypedDict, total=False):
    value: Any


class Chat(TypedDict):
    messages: Annotated[list, add_messages]


class Colour(enum.Enum):
    RED = 1


@dataclass
class Parcel:
    weight: int


class Unprintable:
    def __repr__(self):
        raise RuntimeError


@pytest.fixture
def reloaded(tmp_path):
    def save_and_load(run):
        run.save(tmp_path / "运行.json")
        return load_run(tmp_path / "运行.json")

    return save_and_load


def writing(value):
    return wire("START>a a>END", schema=Anything, a=lambda state: {"value": value}).run({})


@pytest.mark.slow
@settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(plan=plans())
def test_a_generated_run_shows_the_same_after_loading(plan, reloaded):
    run = watched(build(plan, kit)).run(
        {"log": ["input"] * (len(plan.edges) % 2 * 32)}, max_steps=8
    )
    assert shown(reloaded(run)) == shown(run)


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(plan=plans())
def test_a_run_of_langgraph_and_its_thread_show_the_same_after_loading(plan, reloaded):
    app = build(plan, ENGINES["langgraph"]).copy({"checkpointer": InMemorySaver()})
    config = {"configurable": {"thread_id": "1"}}
    for run in [kit.observe(app, {"log": []}, config, max_steps=5), *kit.read_thread(app, config)]:
        assert shown(reloaded(run)) == shown(run)


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, 10**400, 0.1, -math.inf, "审批\r\n\udc80", (1, [2]), {1, 2}, frozenset("a")),
        *({1: "a", (2, 3): None}, {"$text": ["a", "b"]}, {"$prefix": 1, "b": 2}, {"": {}}),
        *(list(range(40)), tuple(range(40)), set(range(40)), dict.fromkeys(range(40)), "ab" * 900),
        [1, True, 1.0] * 20,
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_plain_values_come_back_as_they_were(value, reloaded):
    run = reloaded(writing(value))
    for loaded in (run.state, list(run.replay())[-1], run.steps[0].tasks[0].update):
        assert loaded == {"value": value}
        assert type(loaded["value"]) is type(value)


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        (Parcel(2), AsText("Parcel", "Parcel(weight=2)")),
        (Colour.RED, AsText("Colour", "Colour.RED")),
        (b"\x00", AsText("bytes", r"b'\x00'")),
        ([threading.Lock()], [AsText("lock", "<unlocked _thread.lock object>")]),
        (Unprintable(), AsText("Unprintable", "<Unprintable>")),
        (defaultdict(list, a=[1]), {"a": [1]}),
    ],
    ids=["dataclass", "enum", "bytes", "lock", "unprintable", "defaultdict"],
)
def test_any_other_value_is_kept_as_text(value, kept, reloaded):
    assert reloaded(reloaded(writing(value))).state == {"value": kept}


def test_a_value_that_holds_itself_or_is_very_deep_is_saved(reloaded):
    circle, deep = [], []
    circle += [circle, circle]
    for _ in range(100):
        deep = [deep]
    loaded = reloaded(writing([circle, deep, 10**5000])).state["value"]
    assert [type(item) for item in loaded[0]] == [AsText, AsText]
    assert repr(loaded[1]) == repr(deep)
    assert loaded[2] == AsText("int", "<int>")


def test_the_file_is_strict_json(tmp_path):
    writing(math.nan).save(tmp_path / "run.json")
    json.loads((tmp_path / "run.json").read_bytes(), parse_constant=pytest.fail)
    assert math.isnan(load_run(tmp_path / "run.json").state["value"])


def test_a_conversation_shows_the_same_chat_and_reasons(reloaded):
    usage = {"input_tokens": 7, "output_tokens": 2, "total_tokens": 9}
    call = {"name": "weather", "args": {"city": "北京"}, "id": "1"}
    replies = [
        {"role": "assistant", "content": "Wait.", "reasoning_content": "Hm."},
        AIMessage("", tool_calls=[call], usage_metadata=usage),
    ]
    graph = wire(
        "START>model tools>END",
        schema=Chat,
        routers=[("model", lambda state: "tools" if state["messages"][-1].tool_calls else END)],
        model=lambda state: {"messages": replies},
        tools=lambda state: {"messages": ToolMessage("Rain", tool_call_id="1")},
    )
    run = watched(graph).run({"messages": [HumanMessage("Weather?")]})
    loaded = reloaded(run)
    messages = loaded.state["messages"]
    assert list(map(as_chat, messages)) == list(map(as_chat, run.state["messages"]))
    assert [message.content for message in messages] == ["Weather?", "Wait.", "", "Rain"]
    assert shown(loaded) == shown(run)


def test_findings_name_the_same_types_after_loading(reloaded):
    for value in (Parcel(1), AIMessage("Hi")):
        write = lambda state, value=value: {"value": value}  # noqa: E731
        run = wire("START>a,b a>END b>END", schema=Anything, a=write, b=write).run({})
        assert f"Annotated[{type(value).__name__}," in diagnose(reloaded(run))[0].message
    run = wire("START>a", routers=[("a", lambda state: Colour.RED)]).run({})
    assert diagnose(reloaded(run)) == diagnose(run) != []


def test_a_failed_run_has_a_stand_in_error(reloaded):
    loaded = reloaded(wire("START>a a>END", a=lambda state: 1 / 0).run({}))
    assert type(loaded.error) is RecordedError
    assert str(loaded.error) == "ZeroDivisionError: division by zero"


def test_a_loaded_run_says_that_it_cannot_go_on(reloaded):
    loaded = reloaded(wire("START>a a>END", a=lambda state: interrupt("Sure?")).run({}))
    assert loaded.question == "Sure?"
    with pytest.raises(ValueError, match="cannot be resumed: it is only a record"):
        loaded.resume(True)
    with pytest.raises(ValueError, match="cannot be forked: it is only a record"):
        loaded.fork(0, {})


@pytest.mark.parametrize("has_reducer", [True, False])
def test_the_file_grows_in_proportion_to_the_run(has_reducer, tmp_path):
    class State(TypedDict):
        count: int
        log: Annotated[list, operator.add] if has_reducer else list

    def speak(state):
        said = [{"text": f"{state['count']} " * 200}]
        return count(state) | {"log": said if has_reducer else state["log"] + said}

    sizes = []
    for rounds in (100, 400):
        again = lambda state, n=rounds: "a" if len(state["log"]) < n else END  # noqa: E731
        graph = wire("START>a", schema=State, routers=[("a", again)], a=speak)
        watched(graph).run({"count": 1000, "log": []}, max_steps=500).save(tmp_path / "run.json")
        sizes.append((tmp_path / "run.json").stat().st_size)
    assert sizes[1] < 4.2 * sizes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "result",
    ["茶 tea " * 20_000, {"rows": [[n, "tea"] for n in range(15_000)]}],
    ids=["text", "rows"],
)
def test_a_large_result_is_stored_once_however_many_calls_saw_it(result, tmp_path):
    model = GenericFakeChatModel(messages=itertools.repeat("Done."))
    fetch = tool("fetch", description="Fetch the table.")(lambda: result)

    def ask(state):
        fetched = fetch.invoke({})
        said = [HumanMessage(fetched if type(fetched) is str else "Sum the rows.")]
        return {"value": [fetched, *said, *(model.invoke(said) for _ in range(10))]}

    builder = ENGINES["langgraph"].StateGraph(Anything).add_node(ask).add_edge(kit.START, "ask")
    kit.observe(builder.compile(), {}).save(tmp_path / "run.json")
    once = len(json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode())
    assert (tmp_path / "run.json").stat().st_size < 1.1 * once
    assert load_run(tmp_path / "run.json").calls[0].output == result


def test_a_message_keeps_all_that_is_needed_to_make_it_again(reloaded):
    broken = {"name": "pay", "args": "{", "id": "2", "error": "Not JSON"}
    blocks = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Yes."}]
    messages = [
        AIMessage(blocks, additional_kwargs={"parsed": {"n": 1}}, invalid_tool_calls=[broken]),
        ToolMessage("No.", tool_call_id="2", status="error", artifact=(1, 2)),
    ]
    *loaded, removal = reloaded(writing([*messages, RemoveMessage("7")])).state["value"]
    assert list(map(vars, loaded)) == [vars(as_chat(each)) for each in messages]
    assert removed_id(removal) == "7"


@pytest.mark.parametrize(
    "value",
    [
        Parcel(2),
        Colour.RED,
        Decimal("2.50"),
        date(2026, 1, 2),
        timedelta(days=1),
        PurePosixPath("a"),
    ],
)
def test_a_schema_can_make_a_value_again_from_its_data(value, reloaded):
    data = reloaded(writing(value)).state["value"].data
    assert TypeAdapter(type(value)).validate_python(data) == value


def test_the_file_holds_nothing_of_a_later_run(tmp_path):
    graph = wire("START>a a>END", a=lambda state: {"log": [interrupt("Password?")]})
    paused = graph.run({"log": list(range(40))})
    paused.resume("open" + "sesame")
    paused.save(tmp_path / "run.json")
    assert b"opensesame" not in (tmp_path / "run.json").read_bytes()


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError("No space left")

    run = wire("START>a", routers=[("a", until(2, "a"))], a=count).run({})
    (path := tmp_path / "run.json").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(OSError, match="No space left"):
        run.save(path)
    monkeypatch.setattr(saving, "MOST_BYTES", 100)
    with pytest.raises(ValueError, match="This run was not saved"):
        run.save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
