"""The page shows what happened inside the nodes: calls, new starts, and what chose a route."""

import importlib
import json
import re
from contextlib import suppress
from typing import Literal, TypedDict

import pytest
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, RetryPolicy, interrupt

from kit import draw, explore, observe, read_thread
from kit.examples.chat_model import ScriptedChatModel
from tests.view.agents import QUESTION, THREAD, agent, run_with_a_refused_history


class Ticket(TypedDict):
    text: str


def page_of(run):
    explorer = explore(run)
    explorer.close()
    return explorer.session.widget.page_data


def entries(value, page):
    return [page["items"][row[1]] for row in value["rows"]]


def calls_of(tasks):
    return [call for task in tasks["tasks"] for start in task["starts"] for call in start["calls"]]


def one_node(node, schema=Ticket, **options):
    builder = StateGraph(schema).add_node("work", node, **options).add_edge(START, "work")
    return builder.add_edge("work", END).compile(checkpointer=InMemorySaver())


@pytest.mark.slow
def test_a_refused_call_shows_what_was_sent_and_the_error():
    page = page_of(run_with_a_refused_history())
    asked, looked_up, refused = calls_of(page["calls"])
    assert [task["label"] for task in page["calls"]["tasks"]] == ["1", "2", "4"]
    assert (asked["gist"], page["items"][asked["tools"][0]]["name"]) == ("calls look_up", "look_up")
    assert all(count > 0 for count in asked["tokens"])
    assert entries(looked_up["output"], page)[0]["text"] == "Order 17 was shipped on Monday."
    sent = entries(refused["prompt"], page)
    assert [message["role"] for message in sent] == ["system", "user", "assistant"]
    assert (refused["ending"], refused["output"]) == ("raised", None)
    assert "400" in refused["error"]
    (finding,) = page["findings"]
    assert (finding["code"], finding["step"]) == ("unanswered_tool_call", "4")


def test_each_start_of_a_resumed_node_has_its_calls_its_question_and_its_answer():
    @tool
    def charge(cents: int) -> str:
        """Take the money."""
        return "paid"

    def pay(state):
        charge.invoke({"cents": 500})
        return {"text": interrupt("Ship?") + interrupt("Sure?")}

    run = observe(one_node(pay), {"text": ""}).resume("yes").resume("very")
    page = page_of(run)
    (task,) = page["calls"]["tasks"]
    shown = [
        (
            [call["name"] for call in start["calls"]],
            start["question"] and entries(start["question"], page),
            [entries(answer, page) for answer in start["answers"]],
        )
        for start in task["starts"]
    ]
    assert shown == [
        (["charge"], ["'Ship?'"], [["'yes'"]]),
        (["charge"], ["'Sure?'"], [["'very'"]]),
        (["charge"], None, []),
    ]
    assert ">3 starts<" in draw(run).svg
    assert {(each["code"], each["level"]) for each in page["findings"]} == {
        ("repeated_on_resume", "notice")
    }


def test_one_approved_call_counts_once():
    run = observe(agent(checkpointer=InMemorySaver()), {"messages": ["Refund order 3"]})
    assert "2 model calls · 1 tool call ·" in page_of(run.resume(True))["result"]["usage"]


def test_a_retry_shows_the_error_of_the_start_before_it():
    errors = [ConnectionError("The line is busy")]

    def flaky(state):
        if errors:
            raise errors.pop()

    policy = RetryPolicy(initial_interval=0.001, jitter=False)
    page = page_of(observe(one_node(flaky, retry_policy=policy), {"text": ""}))
    starts = page["calls"]["tasks"][0]["starts"]
    assert [start["error"] for start in starts] == ["ConnectionError: The line is busy", None]


@pytest.mark.parametrize("attempts", [1, 2])
def test_the_error_that_a_handler_took_is_shown(attempts):
    def pay(state):
        raise ConnectionError("The line is busy")

    policy = RetryPolicy(max_attempts=attempts, initial_interval=0.001, jitter=False)
    app = one_node(pay, retry_policy=policy, error_handler=lambda state: {"text": "unpaid"})
    starts = page_of(observe(app, {"text": ""}))["calls"]["tasks"][0]["starts"]
    assert [start["error"] for start in starts] == ["ConnectionError: The line is busy"] * attempts


def test_a_called_graph_shows_its_path_and_its_calls():
    inner = agent()
    page = page_of(observe(one_node(lambda _: inner.invoke(QUESTION) and None), {"text": ""}))
    (call,) = calls_of(page["calls"])
    assert (call["kind"], call["path"]) == ("graph", "model → tools → model")
    assert [each["kind"] for each in calls_of(call["inside"])] == ["model", "tool", "model"]


@pytest.mark.parametrize(("reply", "target"), [("urgent", "page"), ("calm", "queue")])
def test_why_names_the_reply_that_a_goto_followed(reply, target):
    model = ScriptedChatModel(lambda messages: reply)

    def triage(state) -> Command[Literal["page", "queue"]]:
        return Command(goto="page" if model.invoke(state["text"]).content == "urgent" else "queue")

    builder = StateGraph(Ticket).add_node(triage).add_edge(START, "triage")
    app = builder.add_node("page", lambda _: None).add_node("queue", lambda _: None).compile()
    page = page_of(observe(app, {"text": "disk"}))
    (decision,) = page["why"]["made"]
    assert decision["sentence"] == f"triage went to {target} after the model replied {reply!r}."
    assert entries(decision["reply"], page)[0]["text"] == reply


@pytest.mark.parametrize("is_live", [True, False])
def test_a_routers_crash_shows_the_reply_and_does_not_blame_the_node(is_live):
    def pick(state):
        raise ValueError("unexpected label")

    builder = StateGraph(MessagesState).add_edge(START, "label")
    builder.add_node("label", lambda _: {"messages": [AIMessage("BANANA")]})
    app = builder.add_conditional_edges("label", pick, [END]).compile(checkpointer=InMemorySaver())
    with suppress(ValueError):
        app.invoke(QUESTION, THREAD)
    run = observe(app, QUESTION) if is_live else read_thread(app, THREAD)[0]
    page = page_of(run)
    (crash,) = page["why"]["made"]
    assert crash["sentence"].startswith("label finished, and then its router pick failed. Value")
    assert entries(dict(crash["returned"])["messages"], page)[-1]["text"] == "BANANA"
    assert "Raised in the router 'pick'" in page["result"]["detail"]
    assert ">its router failed<" in draw(run).svg


APP = """
from typing import TypedDict
from langgraph.graph import END, START, StateGraph

def route(state):
    if len(state["text"]) > 100:
        return "long"
    return END

builder = StateGraph(TypedDict("Ticket", {"text": str})).add_node("long", lambda state: None)
app = builder.add_conditional_edges(START, route, ["long", END]).compile()
"""


@pytest.fixture
def edited(tmp_path, monkeypatch, request):
    """A module that was imported, and a function that writes other text to its file."""
    file = tmp_path / f"{re.sub(r'[^a-z]', '_', request.node.name)}.py"
    file.write_text(APP, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return importlib.import_module(file.stem), lambda text: file.write_text(text, encoding="utf-8")


def code_shown(module):
    decision = page_of(observe(module.builder.compile(), {"text": ""}))["why"]["made"][0]
    return decision["source"][1:2], decision["line"], decision["wasEdited"]


def test_why_finds_the_code_that_ran_after_it_has_moved(edited):
    module, write = edited
    write(f"import os\nimport sys\n{APP}")
    assert code_shown(module) == (['    if len(state["text"]) > 100:'], 3, False)


def test_why_keeps_the_code_that_ran_and_follows_a_reload(edited):
    module, write = edited
    before = code_shown(module)
    write(APP.replace("100", "5"))
    assert code_shown(module) == before
    assert code_shown(importlib.reload(module))[0] == ['    if len(state["text"]) > 5:']


def test_why_never_shows_code_that_did_not_run(edited):
    module, write = edited
    write(APP.replace("100", "5"))
    assert code_shown(module) == ([], None, True)


@pytest.mark.slow
@pytest.mark.parametrize("word", ["parcel", "包裹"])
def test_a_saved_page_holds_a_long_result_whole_and_once(word, tmp_path):
    result = " ".join(f"{word}{number}" for number in range(400_000))

    @tool
    def fetch() -> str:
        """Fetch the report."""
        return result

    model = ScriptedChatModel(lambda messages: "Noted.")

    def work(state):
        text = fetch.invoke({})
        for number in range(10):
            model.invoke([("user", text), ("user", f"Question {number}")])
        return {"text": text, "found": [{"at": 1, "content": text}], "rows": list(range(1000))}

    state = TypedDict("Report", {"text": str, "found": list, "rows": list})  # noqa: UP013
    file = tmp_path / "run.html"
    explore(observe(one_node(work, state), {"text": ""})).save(file)
    assert file.stat().st_size < 1.15 * len(result.encode())

    html = file.read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="ww-data">(.*?)</script>', html, re.DOTALL)[1])
    (page,), items = data["pages"], data["items"]
    sent = entries(calls_of(page["calls"])[-1]["prompt"], data)[0]["text"]
    assert "".join(items[at] for at in sent) == result
    written = {key: entries(value, data) for key, value, _ in page["steps"][1]["state"]}
    assert (
        "".join(items[at] for at in written["found"][0])
        == f"{{'at': 1, 'content': '''{result}'''}}"
    )
    assert written["rows"] == list(map(str, range(1000)))
