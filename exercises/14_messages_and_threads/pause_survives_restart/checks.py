import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver

from kit.grading.cases import try_call
from kit.grading.structure import written_by
from kit.grading.trials import try_graph
from kit.grading.words import tr


def check(answer):
    for hour, reply in [
        (14, "yes"),
        (14, "no"),
        (16, "ask me later"),
        (15, "yes or no, I cannot say"),
    ]:
        check_graph(answer, hour, reply)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check_restart(answer, *(str(Path(folder, f"{name}.sqlite")) for name in "abc"))


def check_graph(answer, hour, reply):
    checkpointer = InMemorySaver()
    graph = answer.build(checkpointer, nodes=["ask_manager", "confirm", "decline"])
    paused = try_graph(
        graph,
        {"hour": hour},
        config=thread("101"),
        outcome="paused",
        question=hour,
        faults={"finished": tr("`ask_manager` must pause the run with `interrupt`.")},
        max_steps=25,
    )
    paused.require(paused.run.question == hour, tr("The question must be the hour, as a number."))
    paused.require(
        checkpointer.get(thread("101")),
        tr("Compile the graph with the `checkpointer` that you get."),
    )
    last, leave_at = ("confirm", hour) if reply == "yes" else ("decline", 11)
    done = paused.resume(reply, path=["ask_manager", last])
    done.require_path(
        tr('Only the answer `"yes"` leads to `confirm`. Any other leads to `decline`.')
    )
    done.require_equal(
        "leave_at",
        written_by(done.run, last).get("leave_at"),
        leave_at,
        tr("`{last}` must write {leave_at} to `leave_at`.", last=last, leave_at=leave_at),
    )


def check_restart(answer, path, other_path, copy):
    check_request(answer, path, "101", 13)
    check_request(answer, path, "102", 15)
    # This overwrites whatever the answer remembers about the room outside the first file.
    check_request(answer, other_path, "101", 18)
    with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(copy)) as new:
        old.backup(new)
    check_decision(answer, copy, "101", 13, "yes")
    check_decision(answer, copy, "102", 15, "no")


def check_request(answer, path, room, hour):
    given = f"request(path, {room!r}, {hour})"
    call = try_call(answer.function("request"), path, room, hour, given=given)
    call.require_result(hour, tr("`request` must return the question of the pause."))
    call.require(
        saved_state(answer, path, room).interrupts,
        tr(
            "The file has no paused thread for this room. Use a `SqliteSaver` on `path`, and use "
            "`room` as the thread id."
        ),
    )


def check_decision(answer, path, room, hour, reply):
    given = tr(
        "request(path, {room!r}, {hour}), a restart, and decide(path, {room!r}, {reply!r})",
        room=room,
        hour=hour,
        reply=reply,
    )
    call = try_call(answer.function("decide"), path, room, reply, given=given, catch=KeyError)
    saved = saved_state(answer, path, room)
    call.require(
        not saved.next,
        tr("The thread in the file is still paused. Continue it with `Command(resume=answer)`."),
    )
    leave_at = hour if reply == "yes" else 11
    call.require_equal(
        tr("leave_at in the thread"),
        saved.values.get("leave_at"),
        leave_at,
        tr("`decide` must give the manager's answer to the paused turn."),
    )
    call.require_result(
        leave_at,
        tr("`decide` must take the hour from the thread in the file, and return `leave_at`."),
    )


def saved_state(answer, path, room):
    with SqliteSaver.from_conn_string(path) as checkpointer:
        return answer.build(checkpointer).get_state(thread(room))


def thread(room):
    return {"configurable": {"thread_id": room}}
