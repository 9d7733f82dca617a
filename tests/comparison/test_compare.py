"""`compare`: the first step that differs, why it differs, and what is ignored."""

import base64
import operator
import re
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, TypedDict
from uuid import uuid4
from xml.etree.ElementTree import fromstring

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from kit import END, START, Send, StateGraph, compare, interrupt, load_run, observe, read_thread
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.models import Scripted
from tests.conformance.engines import ENGINES
from tests.runners.apps import THREAD, weather
from tests.runners.providers import PROVIDERS, stand_in
from tests.runners.reruns.graphs import chain
from tests.runners.test_calls import ASK, asks_for_two_cities, one_node


class State(TypedDict, total=False):
    amount: int
    value: Any
    log: Annotated[list, operator.add]


def refund(limit=100, engine="kit", note="checked"):
    builder = ENGINES[engine].StateGraph(State).add_edge(START, "read").add_edge("read", "check")
    for name in ("read", "pay", "review"):
        builder.add_node(name, lambda state, name=name: {"log": [name]})
    builder.add_node("check", lambda state: {"log": [note]})
    builder.add_conditional_edges(
        "check", lambda state: "pay" if state["amount"] < limit else "review", ["pay", "review"]
    )
    return builder.add_edge("pay", END).add_edge("review", END).compile()


def graph_of(node, state=State):
    return StateGraph(state).add_node("work", node).add_edge(START, "work").add_edge("work", END)


def run_of(node):
    return graph_of(node).compile().run({})


def writing(value):
    return run_of(lambda state: {"value": value})


def agent(prompt="Be brief.", city="Oslo", **options):
    def script(messages):
        return "Done." if messages[-1].type == "tool" else call_tool("weather", city=city)

    return create_agent(ScriptedChatModel(script), [weather], system_prompt=prompt, **options)


def test_a_changed_router_is_found_in_the_step_of_its_decision():
    found = compare(refund().run({"amount": 80}), refund(limit=50).run({"amount": 80}))
    assert (found.same, bool(found), found.step, found.reason) == (False, False, 2, "route")
    assert repr(found) == "Step 2: The route after 'check' is different. pay → review"


def test_the_same_graph_on_two_frameworks_is_the_same():
    found = compare(
        *(observe(refund(engine=each), {"amount": 80}) for each in ("kit", "langgraph"))
    )
    assert (found.same, bool(found), found.step, found.reason) == (True, True, None, None)


def test_a_write_comes_before_the_route_and_the_input_before_both():
    run = refund().run({"amount": 80})
    assert repr(compare(run, refund(50, note="seen").run({"amount": 80}))) == (
        "Step 2: 'check' wrote a different value. log[0]: 'checked' → 'seen'"
    )
    assert repr(compare(run, refund().run({"amount": 200}))) == (
        "Step 0: The runs got different inputs. amount: 80 → 200"
    )


def test_a_live_a_loaded_and_a_stored_run_are_the_same(tmp_path):
    app = agent(checkpointer=InMemorySaver())
    observe(app, ASK, THREAD)
    live = observe(app, ASK, THREAD)
    live.save(tmp_path / "run.json")
    first, second = read_thread(app, THREAD)
    assert compare(live, load_run(tmp_path / "run.json"))
    assert compare(second, live)
    assert compare(first, observe(agent(), ASK))
    assert (compare(first, live).step, compare(first, live).same) == (0, False)


@pytest.mark.slow
@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_ids_of_a_real_provider_are_ignored(provider):
    with stand_in(provider, asks_for_two_cities) as server:
        first, second = (observe(create_agent(server.model(), [weather]), ASK) for _ in "12")
    assert first.calls[1].id != second.calls[1].id
    assert compare(first, second)


def test_a_changed_prompt_counts_although_all_else_is_the_same():
    rules = "You answer questions about the weather. " * 20
    found = compare(*(observe(agent(rules + end), ASK) for end in ("Be brief.", "Be kind.")))
    assert repr(found) == (
        "Step 1: 'model' sent the model a different prompt. prompt[0].content: "
        "'…e weather. Be brief.' → '…e weather. Be kind.'"
    )


def test_a_changed_reply_and_changed_tools():
    def offering(*tools):
        return run_of(lambda state: {"value": Scripted(["Hi."]).invoke("Hi", tools=tools)})

    run = observe(agent(), ASK)
    assert repr(compare(run, observe(agent(city="Rome"), ASK))) == (
        "Step 1: The model gave 'model' a different reply. "
        "reply.tool_calls[0]['args']['city']: 'Oslo' → 'Rome'"
    )
    assert compare(offering(), offering(weather)).reason == "tools"


def looking_up(*cities):
    def node(state):
        for city in cities:
            tool(weather).invoke({"city": city})

    return observe(one_node(node), ASK)


def test_the_arguments_of_a_tool_and_a_call_that_one_run_lacks():
    run = looking_up("Oslo", "Rome")
    assert compare(run, looking_up("Rome", "Oslo"))
    assert repr(compare(run, looking_up("Oslo", "Bern"))) == (
        "Step 1: 'work' called the tool 'weather' with different arguments. "
        "args['city']: 'Rome' → 'Bern'"
    )
    assert repr(compare(looking_up("Oslo"), run)) == (
        "Step 1: Only one run of 'work' made this call. (nothing) → weather({'city': 'Rome'})"
    )


@pytest.mark.parametrize("is_called", [False, True])
def test_a_difference_inside_another_graph_has_both_steps(is_called):
    def outer(inner):
        return graph_of((lambda state: inner.invoke(state)) if is_called else inner).compile()

    found = compare(*(outer(refund(limit)).run({"amount": 80}) for limit in (100, 50)))
    assert repr(found) == "Step 1.2: The route after 'work/check' is different. pay → review"
    assert found.step == 1
    assert ">differs<" in picture_in(found)


def test_errors_questions_and_answers():
    def asking(question):
        return run_of(lambda state: {"value": bool(interrupt(question))})

    assert repr(compare(writing(1), run_of(lambda state: 1 / 0))) == (
        "Step 1: 'work' did not end in the same way. "
        "'no error' → 'ZeroDivisionError: division by zero'"
    )
    paused = asking("Sure?")
    assert compare(paused, asking("Really?")).reason == "question"
    assert compare(paused.resume(1), asking("Really?").resume(1)).reason == "question"
    assert compare(paused.resume("yes"), paused.resume("ja")).reason == "answer"
    assert compare(paused, paused.resume("yes")).reason == "question"


def test_a_changed_reducer_a_fork_and_a_step_limit():
    class Reversed(TypedDict):
        log: Annotated[list, lambda old, new: new + old]

    graphs = [graph_of(lambda state: {"log": [2]}, state).compile() for state in (State, Reversed)]
    assert compare(*(graph.run({"log": [1]}) for graph in graphs)).reason == "state"
    run = refund().run({"amount": 80})
    assert compare(run, run.fork(1, {"amount": 70})).step == 1
    assert repr(compare(run, refund().run({"amount": 80}, max_steps=2))) == (
        "Step 3: The runs did not go on in the same way. 'pay' → '(step_limit)'"
    )


def test_the_value_that_a_worker_is_sent():
    def sending(value):
        builder = StateGraph(State).add_node("work", lambda state: None).add_edge("work", END)
        builder.add_conditional_edges(START, lambda state: [Send("work", value)], ["work"])
        return builder.compile().run({})

    assert compare(sending({"amount": 1}), sending({"amount": 2})).reason == "payload"


@dataclass
class Ticket:
    id: Any
    opened: Any


NEW_IN_EVERY_RUN = [
    uuid4,
    time.time,
    time.time_ns,
    datetime.now,
    lambda: Ticket(uuid4().hex, datetime.now(UTC)),
    lambda: f"Order {uuid4()} came at {datetime.now(UTC).isoformat()}.",
    lambda: {str(uuid4()): "paid"},
    lambda: AIMessage("Hi", id=str(time.time_ns()), response_metadata={"n": time.process_time()}),
    lambda: {"name": "weather", "args": {}, "id": f"call_{time.time_ns()}"},
    lambda: float("nan"),
]


@pytest.mark.parametrize("make", NEW_IN_EVERY_RUN)
def test_ids_and_the_clock_are_ignored(make):
    assert compare(writing(make()), writing(make()))


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%dT%H:%MZ"])
def test_the_clock_of_a_run_from_last_month_in_another_zone_is_ignored(form):
    def run_at(moment, zone):
        text = (moment + timedelta(hours=zone)).strftime(form)
        return replace(writing(f"It is {text}."), started_at=moment.timestamp())

    then = datetime(2026, 3, 1, 23, 5, 7, tzinfo=UTC)
    now = datetime(2026, 4, 2, 9, 1, 2, tzinfo=UTC)
    assert compare(run_at(then, zone=0 if "Z" in form else 8), run_at(now, zone=0))


TODAY = datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)
IMAGES = [[{"type": "image_url", "image_url": {"url": name}}] for name in ("cat.png", "dog.png")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"id": 7}, {"id": 8}),
        (True, 1),
        ([1], [1, None]),
        ({"a": None}, {}),
        (TODAY + timedelta(hours=10), TODAY + timedelta(hours=11, minutes=20)),
        (TODAY.date(), TODAY.date() + timedelta(days=1)),
        ("Due 2020-01-01T10:00:07", "Due 2020-01-01T10:00:08"),
        (Ticket(1, "a"), Ticket(1, "b")),
        (HumanMessage("Hi"), AIMessage("Hi")),
        tuple(map(HumanMessage, IMAGES)),
        (AIMessage("", additional_kwargs={"score": 1}), AIMessage("")),
    ],
)
def test_data_that_only_looks_like_an_id_or_the_clock_is_compared(one, other):
    assert compare(writing(one), writing(other)).reason == "write"


def test_a_failed_assertion_shows_the_whole_explanation():
    found = compare(*(observe(agent(f"{'很长' * 200}\n{end}" * 9), ASK) for end in "ab"))
    with pytest.raises(AssertionError) as failed:
        assert found.same
    assert repr(found) in str(failed.value)


def picture_in(comparison):
    source = re.search(r"base64,([^\"]+)", comparison._repr_html_())[1]
    return base64.b64decode(source).decode()


def test_the_picture_has_both_paths():
    found = compare(refund().run({"amount": 80}), refund(50).run({"amount": 80}))
    nodes = fromstring(picture_in(found)).iterfind(".//*[@data-node]")
    classes = {node.get("data-node"): set(node.get("class").split()) for node in nodes}
    assert {"ww-lit", "ww-both"} <= classes["check"]
    assert {"ww-lit", "ww-both", "ww-second"} & classes["pay"] == {"ww-lit"}
    assert {"ww-lit", "ww-second"} <= classes["review"]


def test_runs_of_unlike_graphs_share_a_picture():
    picture = picture_in(compare(refund().run({"amount": 80}), observe(agent(), ASK)))
    assert {"check", "tools"} <= set(re.findall(r'data-node="(\w+)"', picture))


def test_the_card_marks_what_differs_and_keeps_text_as_text():
    key = "sk-" + "a1B2" * 12
    html = compare(writing(f"<b>Pay</b> 10 {key}"), writing(f"<b>Pay</b> 25 {key}"))._repr_html_()
    assert re.findall("<mark>(.*?)</mark>", html) == ["10", "25"]
    assert "<b>Pay" not in html
    assert key not in html


def test_only_runs_can_be_compared():
    with pytest.raises(TypeError, match=r"compare.* two runs"):
        compare(refund(), writing(1))


def test_a_run_that_stopped_for_an_unknown_reason_is_not_said_to_have_reached_its_limit():
    app = chain(a=lambda state: None, b=lambda state: None).compile(InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    limited = observe(app, {}, config | {"recursion_limit": 1})
    [stored] = read_thread(app, config)
    assert repr(stored) == "<Run stopped: a>"
    assert compare(limited, stored).same
    assert "(stopped)" in str(compare(stored, observe(app, {})))
