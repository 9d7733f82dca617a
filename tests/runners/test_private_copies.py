"""Looking at a thread never changes it, nor the app's store, nor the file that holds it."""

import asyncio
import operator
import sqlite3
from contextlib import closing
from typing import Annotated, TypedDict

import pytest
from langgraph import channels
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, MessagesState
from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command, interrupt

import kit
from kit import explore, observe, read_thread
from kit.runners.langgraph.store_copy import StoreCopy
from tests.runners.apps import THREAD, approval, chain, logs, says


@pytest.fixture(params=["memory", "sqlite"])
def saver(request):
    if request.param == "memory":
        yield InMemorySaver()
    else:
        with SqliteSaver.from_conn_string(":memory:") as saver:
            yield saver


def echo(state):
    return {"messages": [("ai", f"{len(state['messages'])} so far")]}


def chat(saver, *said, schema=MessagesState):
    app = chain(schema, echo=echo).compile(checkpointer=saver)
    for text in said:
        app.invoke(says(text), THREAD)
    return app


def stored(app):
    return list(app.checkpointer.list(None))


def asked(run):
    return [each.content for each in run.state["messages"] if each.type == "human"]


def request(explorer, do, **arguments):
    explorer.session.handle_request({"do": do, **arguments})
    assert (explorer.session.fault, explorer.session.widget.error_text) == (None, "")


def test_no_fork_changes_the_thread(saver):
    app = chat(saver, "one", "two")
    live = observe(app, says("three"), THREAD)
    before = stored(app)
    for run in [*read_thread(app, THREAD), live]:
        fork = run.fork(0, {"messages": [("user", "other")]})
        assert [each.content for each in fork.state["messages"]] == ["other", "1 so far"]
        assert asked(fork.fork(0, {})) == ["other"]
        assert asked(run.fork(0, {})) == asked(run)
    assert stored(app) == before


@pytest.mark.parametrize("inside", [False, True])
def test_a_pause_that_was_read_is_answered_in_private_and_in_several_ways(saver, inside):
    app = (chain(inner=approval().compile()) if inside else approval()).compile(checkpointer=saver)
    app.invoke({"n": 5}, THREAD)
    before, (paused,) = stored(app), read_thread(app, THREAD)
    for answer in ("yes", "no"):
        assert paused.resume(answer).state["log"] == ["prepare", answer, "pay"]
    assert stored(app) == before
    app.invoke(Command(resume="really"), THREAD)
    with pytest.raises(ValueError, match="has gone on since this pause"):
        paused.resume("yes")


def test_a_private_answer_does_not_repeat_finished_work(saver):
    calls = []
    builder = approval().add_node("once", lambda state: calls.append(1) or {"log": ["once"]})
    app = builder.add_edge("prepare", "once").compile(checkpointer=saver)
    app.invoke({"n": 5}, THREAD)
    private = read_thread(app, THREAD)[0].resume("yes")
    assert (private.state, calls) == (app.invoke(Command(resume="yes"), THREAD), [1])


@pytest.mark.parametrize("write_back", [False, True])
def test_an_explorer_writes_only_if_it_is_told_to_and_never_a_fork(saver, write_back):
    app = chat(saver, "one")
    before = stored(app)
    explorer = explore(app, says("Run"), THREAD, write_back=write_back)
    request(explorer, "say", text="two")
    explorer.session.button.click()
    request(explorer, "fork", step=0, key="messages", text="[]")
    assert asked(explorer.session.forked.run) == []
    assert asked(explorer.run) == ["one", "two", "Run"]
    assert explorer.session.widget.writes_to_thread is write_back
    if write_back:
        assert asked(read_thread(app, THREAD)[-1]) == asked(explorer.run)
    else:
        assert stored(app) == before
        request(explorer, "restart")
        assert asked(explorer.run) == ["one"]


@pytest.mark.parametrize("write_back", [False, True])
def test_messages_after_an_old_checkpoint_remember_each_other(saver, write_back):
    app = chat(saver, "one")
    then = app.get_state(THREAD).config
    app.invoke(says("two"), THREAD)
    explorer = explore(app, None, then, write_back=write_back)
    for text in ("three", "four"):
        request(explorer, "say", text=text)
    assert asked(explorer.run) == ["one", "three", "four"]
    assert asked(read_thread(app, THREAD)[-1])[-1] == ("four" if write_back else "two")


def test_a_private_conversation_is_not_mixed_with_what_the_thread_gets_later(saver):
    app = chat(saver, "one")
    explorer = explore(app, None, THREAD)
    request(explorer, "say", text="private")
    app.invoke(says("live"), THREAD)
    request(explorer, "say", text="again")
    assert asked(explorer.run) == ["one", "private", "again"]


def test_a_copy_has_the_history_of_a_delta_channel(saver):
    def extend(items, writes):
        return [*items, *(item for write in writes for item in write)]

    class State(TypedDict):
        log: Annotated[list, channels.DeltaChannel(extend)]

    app = chain(State, a=logs("a"), b=logs("b")).compile(checkpointer=saver)
    for turn in (1, 2):
        app.invoke({"log": [turn]}, THREAD)
    before = stored(app)
    fork = read_thread(app, THREAD)[-1].fork(1, {})
    assert fork.state == fork.fork(0, {}).state == {"log": [1, "a", "b", 2, "a", "b"]}
    assert stored(app) == before


def test_a_copy_has_the_messages_of_a_transcript():
    transcript = pytest.importorskip("langgraph.channels.transcript", reason="It is a later one.")

    class State(TypedDict):
        messages: Annotated[list, transcript.TranscriptChannel]

    app = chat(InMemorySaver(), "one", schema=State)
    run = observe(app, says("two"), THREAD)
    before = app.get_state(THREAD)
    assert asked(run.fork(0, {}).fork(0, {})) == ["one", "two"]
    assert asked(run.fork(0, {"messages": [("user", "other")]})) == ["other"]
    assert app.get_state(THREAD) == before


@pytest.mark.parametrize("value", ["", "Hello", None, ("user", "Hello")])
def test_one_item_does_not_replace_a_history(value):
    class Plain(TypedDict):
        messages: list

    class Adding(TypedDict):
        messages: Annotated[list, operator.add]

    ours = kit.StateGraph(Adding).add_node("echo", echo).add_edge(START, "echo").compile()
    for app in (chat(InMemorySaver()), chat(InMemorySaver(), schema=Plain), ours):
        with pytest.raises(ValueError, match="A fork replaces the whole list 'messages'"):
            observe(app, says("one")).fork(0, {"messages": value})


def pays_if_approved(state):
    return {"log": [interrupt("Pay?")["decision"]]}


def leaves_it_to_the_reducer(state):
    return {"log": interrupt("Pay?")}


@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize(
    ("node", "answer"),
    [(pays_if_approved, {"decision": "yes"}), (leaves_it_to_the_reducer, ["yes"])],
)
def test_an_answer_that_the_app_refuses_does_not_stay(saver, node, answer, inside):
    builder = chain(ask=node)
    app = (chain(inner=builder.compile()) if inside else builder).compile(checkpointer=saver)
    paused = observe(app, {}, THREAD)
    before = stored(app)
    assert isinstance(paused.resume(True).error, TypeError)
    assert stored(app) == before
    assert paused.resume(answer).state == app.get_state(THREAD).values == {"log": ["yes"]}


@pytest.mark.parametrize("inside", [False, True])
def test_an_answer_stays_if_a_later_node_fails(saver, inside):
    builder = chain(ask=leaves_it_to_the_reducer, pay=lambda state: 1 / 0)
    app = (chain(inner=builder.compile()) if inside else builder).compile(checkpointer=saver)
    observe(app, {}, THREAD).resume(["yes"])
    (run,) = read_thread(app, THREAD)
    assert (run.outcome, run.failure.kind) == ("failed", "ZeroDivisionError")
    assert "yes" in str(app.get_state(THREAD, subgraphs=True))


def remembering(store):
    def remember(state, store):
        facts = store.get(("user",), "facts").value
        facts["all"].append(state["n"])
        store.put(("user",), "facts", facts)
        return {"log": [store.get(("user",), "facts").value["all"].copy(), interrupt("More?")]}

    store.put(("user",), "facts", {"all": []})
    return chain(remember=remember).compile(checkpointer=InMemorySaver(), store=store)


def test_only_observe_and_write_back_change_the_store():
    app = remembering(store := InMemoryStore())
    run = observe(app, {"n": 1}, THREAD)
    (read,) = read_thread(app, THREAD)
    assert run.fork(0, {"n": 2}).resume("ok").state["log"] == [[1, 2, 2], "ok"]
    assert read.resume("ok").state == read.resume("ok").state
    explore(app, {"n": 3}, cheap=True)
    assert store.get(("user",), "facts").value == {"all": [1]}
    explore(app, {"n": 4}, cheap=True, write_back=True)
    assert store.get(("user",), "facts").value == {"all": [1, 4]}


def test_a_copy_of_a_store_answers_as_the_store_would():
    def embed(texts):
        return [[text.count("a") + 0.1, text.count("b") + 0.1] for text in texts]

    def filled():
        store = InMemoryStore(index={"dims": 2, "embed": embed, "fields": ["text"]})
        for number, text in enumerate(["a", "ab", "abbb", "b"]):
            store.put(("notes",), str(number), {"text": text, "is_long": len(text) > 1})
        return store

    def used(store):
        store.delete(("notes",), "0")
        store.put(("notes",), "2", {"text": "aaab", "is_long": False})
        store.put(("notes", "new"), "4", {"text": "aab", "is_long": True})
        searches = [{}, {"limit": 2, "offset": 1}, {"filter": {"is_long": True}}, {"query": "a"}]
        found = [[item.key for item in store.search(("notes",), **each)] for each in searches]
        return found, store.list_namespaces(), store.get(("notes",), "0")

    original = filled()
    assert used(StoreCopy(original)) == used(filled())
    assert [item.value for item in original.search(())] == [e.value for e in filled().search(())]


def test_a_copy_of_a_store_in_a_database():
    with SqliteStore.from_conn_string(":memory:") as store:
        store.setup()
        run = observe(remembering(store), {"n": 1})
        assert run.fork(0, {"n": 2}).resume("ok").state["log"] == [[1, 2, 2], "ok"]
        assert store.get(("user",), "facts").value == {"all": [1]}


def with_plain_saver(file, use):
    with SqliteSaver.from_conn_string(file) as saver:
        return use(chat(saver))


def with_async_saver(file, use):
    async def main():
        async with AsyncSqliteSaver.from_conn_string(file) as saver:
            return use(chat(saver))

    return asyncio.run(main())


@pytest.mark.parametrize("opened", [with_plain_saver, with_async_saver])
@pytest.mark.parametrize("table", ["orders", "writes", "checkpoints"])
def test_another_sqlite_file_is_not_changed(tmp_path, opened, table):
    file = tmp_path / "shop.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(f"CREATE TABLE {table} (id)")
    before = file.read_bytes()
    with pytest.raises(ValueError, match="The checkpointer has no thread '1'"):
        opened(file, lambda app: read_thread(app, THREAD))
    opened(file, lambda app: request(explore(app, None, THREAD), "say", text="Hello"))
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


@pytest.mark.parametrize("opened", [with_plain_saver, with_async_saver])
def test_a_file_of_threads_is_not_upgraded(tmp_path, opened):
    file = tmp_path / "threads.sqlite"
    with_plain_saver(file, lambda app: app.invoke(says("one"), THREAD))
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
        if "task_path" in str(connection.execute("PRAGMA table_info(writes)").fetchall()):
            connection.execute("ALTER TABLE writes DROP COLUMN task_path")  # As older ones are.
    before = file.read_bytes()
    assert opened(file, lambda app: asked(read_thread(app, THREAD)[0].fork(0, {}))) == ["one"]
    assert file.read_bytes() == before


def test_a_file_that_is_no_database(tmp_path):
    (file := tmp_path / "notes.txt").write_text("Not a database. " * 20, encoding="utf-8")
    with pytest.raises(ValueError, match="cannot read its SQLite file: file is not a database"):
        with_plain_saver(file, lambda app: read_thread(app, THREAD))


def test_a_message_after_a_refused_answer_does_not_drop_the_question(saver):
    app = chain(MessagesState, ask=pays_if_approved).compile(checkpointer=saver)
    app.invoke(says("Pay"), THREAD)
    explorer = explore(app, None, THREAD, write_back=True)
    request(explorer, "resume", text="True")
    explorer.session.handle_request({"do": "say", "text": "Hello"})
    assert explorer.session.widget.error_text.startswith("Your message was not sent")
    assert [each.value for each in app.get_state(THREAD).interrupts] == ["Pay?"]
