"""The explorer on a LangGraph app, on its runs and on its saved threads."""

from dataclasses import replace
from typing import Annotated, TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, MessagesState, StateGraph

from kit import add_messages, explore, load_run, observe, read_thread
from kit.examples.refund import graph as refund
from kit.view.drive import drive_explorers
from kit.view.notebook import displays
from tests.view.agents import QUESTION, THREAD, OrderModel, agent, agent_with_thread, payments
from tests.view.graphs import chain, nothing


def ask(explorer, do, **arguments):
    explorer.session.handle_request({"do": do, **arguments})
    assert explorer.session.fault is None
    return explorer.session.widget


def press_run(explorer):
    explorer.session.button.click()
    assert explorer.session.fault is None
    return str(explorer.session.current.result)


def texts(run):
    return [message.text for message in run.state["messages"]]


def test_nothing_runs_until_run_is_pressed():
    paid = []
    explorer = explore(payments(paid), input={"amount": 5})
    explorer.session.inputs.controls["amount"].value = 7
    assert repr(explorer) == "Explorer: amount=5, max_steps=25\nNothing has run yet. Press Run."
    assert (paid, explorer.run, explorer.session.button.layout.display) == ([], None, None)
    assert press_run(explorer) == "check → pay · status: paid"
    explorer.session.inputs.controls["amount"].value = 8
    assert (
        "only on request" in ask(explorer, "map", rows="amount", columns="max_steps").map["refusal"]
    )
    assert paid == [7]


def test_a_cheap_app_follows_its_controls_and_has_a_map():
    with pytest.raises(ValueError, match="pass cheap=True"):
        explore(payments([]), {"amount": 80}, show="map")
    amounts = {"amount": [80, 150], "max_steps": [5]}
    explorer = explore(payments([]), controls=amounts, show="map", cheap=True)
    explorer.session.inputs.controls["amount"].value = 150
    assert explorer.run.trace == ["check", "hold"]
    routes = ask(explorer, "map", rows="amount", columns="max_steps").map["routes"]
    assert routes == ["check → pay · status: paid", "check → hold · status: held"]
    assert not explore(agent(), QUESTION, cheap=True).session.waits_for_button


def test_the_result_counts_calls_and_tokens():
    assert press_run(explore(agent(), QUESTION)) == (
        "model → tools → model\n2 model calls · 1 tool call · 240 tokens (200 in, 40 out)"
    )


def test_each_message_continues_the_conversation_on_a_private_thread():
    saver, model = InMemorySaver(), OrderModel()
    explorer = explore(agent(model, checkpointer=saver), cheap=True)
    assert (model.asked, explorer.session.button.layout.display) == ([], "none")
    ask(explorer, "say", text="Hello")
    explorer.session.inputs.controls["max_steps"].value = 9
    widget = ask(explorer, "say", text="Again")
    assert texts(explorer.run)[2:] == ["Again", "This is message 3 of our conversation."]
    assert [turn["asked"] for turn in widget.turns] == ["Hello", "Again"]
    ask(explorer, "restart")
    ask(explorer, "say", text="Anew")
    assert (len(texts(explorer.run)), widget.turns, list(saver.list(None))) == (2, [], [])


def test_a_first_message_replaces_the_question_and_keeps_the_system_message():
    explorer = explore(agent(), {"messages": [("system", "Be brief."), ("user", "Hi")]})
    ask(explorer, "say", text="Hello")
    assert texts(explorer.run)[:-1] == ["Be brief.", "Hello"]
    assert texts(explore(agent(), "Hi", cheap=True).run)[0] == "Hi"


def test_a_named_thread_is_shown_and_continued_but_never_run_unasked():
    app = agent_with_thread("Hello", "Refund order 3")
    saved = len(list(app.checkpointer.list(None)))
    explorer = explore(app, None, THREAD, cheap=True, write_back=True)
    drive_explorers()
    assert (len(list(app.checkpointer.list(None))), explorer.run.outcome) == (saved, "paused")
    ask(explorer, "resume", text="True")
    widget = ask(explorer, "say", text="Thanks")
    assert [turn["outcome"] for turn in widget.turns] == ["finished"] * 3
    assert texts(read_thread(app, THREAD)[-1]) == texts(explorer.run)
    new = explore(app, QUESTION, {"configurable": {"thread_id": "new"}})
    assert new.run is None


def test_a_pause_can_be_answered_both_ways():
    explorer = explore(agent(), "Refund order 3", cheap=True)
    ask(explorer, "resume", text="True")
    assert texts(explorer.run)[-2] == "It was refunded."
    ask(explorer, "unanswer")
    ask(explorer, "resume", text="false")
    assert texts(explorer.run)[-2] == "It was not refunded."


def test_a_pause_before_a_node_can_be_continued_and_a_run_forked():
    paid = []
    explorer = explore(payments(paid, interrupt_before=["pay"]), {"amount": 5})
    assert press_run(explorer).endswith("The run paused before 'pay'.")
    widget = ask(explorer, "resume", text="no")
    assert "no node is waiting" in widget.error_text
    assert explorer.run.outcome == "paused"
    ask(explorer, "resume", text="None")
    ask(explorer, "fork", step=1, key="amount", text="500")
    assert (paid, widget.forked["result"]["path"]) == ([5], "check → hold")


@pytest.mark.parametrize("is_live", [True, False])
def test_why_shows_the_tool_call_that_decided_the_route(is_live):
    app = agent_with_thread("Where is order 17?")
    run = observe(agent(), QUESTION) if is_live else read_thread(app, THREAD)[0]
    page = explore(run).session.widget.page_data
    decision = page["why"]["made"][0]
    _, index = dict(decision["values"])["messages"]["rows"][-1]
    assert [(c["name"], c["args"]) for c in page["items"][index]["calls"]] == [
        ("look_up", "{'order': 17}")
    ]
    assert decision["wereRead"] == is_live
    assert sorted(page["notStored"]) == ([] if is_live else ["findings", "timeline", "why"])


def test_the_turns_of_a_thread_are_listed_with_what_went_wrong(shell):
    app = agent_with_thread("Where is order 17?", "crash <b>", "Refund order 3")
    runs = read_thread(app, THREAD)
    explorer = explore(runs)
    listing = (
        "Turn 1: Where is order 17? · model → tools → model\n"
        "Turn 2: crash <b> · model · failed\n"
        "Turn 3: Refund order 3 · model → tools · paused"
    )
    assert listing in repr(explorer)
    assert ask(explorer, "choose", turn=0).page_data["result"]["usage"] == (
        "The calls were not stored. "
        "The messages show 2 assistant messages · 1 tool result · 240 tokens (200 in, 40 out)"
    )
    displays.register(shell)
    shown = shell.display_formatter.format(runs)[0]
    assert shown["text/plain"] == listing
    assert "<td>crash &lt;b&gt;</td>" in shown["text/html"]


@pytest.mark.parametrize(
    ("limit", "ending"),
    [
        (1, ", with work still to do."),
        (2, ". No node was left to run, but LangGraph needs one more step to finish."),
    ],
)
def test_the_caption_at_a_recursion_limit_is_true(limit, ending):
    builder = StateGraph(MessagesState).add_sequence([("a", nothing), ("b", nothing)])
    app = builder.add_edge(START, "a").compile()
    run = observe(app, {"messages": []}, {"recursion_limit": limit})
    assert f"The run reached its step limit of {limit}{ending}" in str(explore(run))


def test_a_thread_does_not_blame_the_step_limit():
    app = payments([], checkpointer=InMemorySaver())
    with pytest.raises(GraphRecursionError):
        app.invoke({"amount": 5}, THREAD | {"recursion_limit": 1})
    page = explore(read_thread(app, THREAD)).session.widget.page_data
    assert page["result"]["detail"].startswith(
        "The run stopped before 'pay', and the reason was not"
    )
    assert "limit" not in str([page["frames"], page["why"], page["result"]["facts"]])


def test_a_thread_without_steps_claims_no_path():
    app = payments([], checkpointer=InMemorySaver())
    app.invoke({"amount": 5}, THREAD, durability="exit")
    page = explore(read_thread(app, THREAD)).session.widget.page_data
    assert (page["result"]["path"], page["why"]["absent"]) == ("(the steps were not stored)", [])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: explore([]), "one Run or more"),
        (lambda run: explore([run, 1]), "one Run or more"),
        (lambda run: explore(run, {"amount": 1}), "is not run again"),
        (lambda run: explore(run, show="fork"), "runs no node, so it cannot show 'fork'"),
        (lambda run: explore(refund, None, THREAD), "config and context are for"),
        (lambda run: explore(refund, {}, input={}), "Pass only one"),
        (lambda run: explore(payments([]).builder), r"Pass builder.compile\(\)"),
        (lambda run: explore(payments([]), {"amout": 1}), "Did you mean 'amount'"),
        (lambda run: explore(payments([])).save("run.html"), "nothing to save"),
        (lambda run: explore(run).save("run.json"), "end the name 'run.json' with .html"),
    ],
)
def test_a_wrong_call_names_the_fix(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(replace(refund.run({"amount": 1, "paid": True}), continuation=None))


def test_a_loaded_run_shows_the_same_chat_reasons_and_findings(tmp_path):
    run = observe(agent(), QUESTION)
    run.save(tmp_path / "run.json")
    loaded = explore(load_run(tmp_path / "run.json"))
    assert loaded.session.widget.page_data == explore(run).session.widget.page_data


def test_an_agent_can_be_a_subgraph_or_be_called_inside_a_node():
    inner = agent()
    builder = StateGraph(MessagesState).add_node("sub", inner).add_edge(START, "sub")
    builder.add_node("call", lambda _: inner.invoke(QUESTION)).add_edge("sub", "call")
    app = builder.add_edge("call", END).compile(checkpointer=InMemorySaver())
    explorer = explore(app, QUESTION, THREAD, write_back=True)
    assert "sub → call\n4 model calls · 2 tool calls · 480 tokens" in press_run(explorer)
    assert "4 assistant messages · 2 tool results" in repr(explore(read_thread(app, THREAD)))


def test_a_graph_of_the_kit_holds_a_conversation_too():
    class Chat(TypedDict):
        messages: Annotated[list, add_messages]
        name: str

    def greet(state):
        return {"messages": [("assistant", f"{state['name']} {len(state['messages'])}")]}

    explorer = explore(chain(["greet"], Chat, greet), {"messages": ["Hi"], "name": "a"})
    ask(explorer, "say", text="And?")
    explorer.session.inputs.controls["name"].value = "b"
    ask(explorer, "say", text="Bye")
    said = [message.content for message in explorer.run.state["messages"]]
    assert said == ["Hi", "a 1", "And?", "a 3", "Bye", "b 5"]
    ask(explorer, "restart")
    assert explorer.session.button.layout.display is None
