"""Each name inside LangGraph that the kit relies on still means what the kit takes it to mean."""

import subprocess
import sys

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send, interrupt

from kit import draw, observe
from kit.runners.langgraph import internals
from kit.runners.langgraph.internals import UnsupportedLangGraph
from tests.runners.apps import THREAD, Log, chain, counter, logs


def stored_channels(saver):
    return {channel for saved in saver.list(THREAD) for _, channel, _ in saved.pending_writes}


def test_a_checkpoint_stores_edges_sends_questions_answers_and_errors():
    builder = StateGraph(Log).add_edge(START, "a").add_node("a", logs("a"))
    builder.add_node("b", lambda state: 1 / interrupt("?"))
    builder.add_conditional_edges("a", lambda state: Send("b", {}))
    app = builder.compile(checkpointer=InMemorySaver())
    app.invoke({}, THREAD)
    assert app.get_state(THREAD).tasks[0].path[0] == internals.SENT
    with pytest.raises(ZeroDivisionError):
        app.invoke(Command(resume=0), THREAD)
    names = [internals.SENDS, internals.INTERRUPT, internals.RESUME, internals.ERROR]
    assert {internals.GO_TO + "a", *names} <= stored_channels(app.checkpointer)


def test_a_task_can_read_the_state_its_writes_and_its_count_of_questions():
    seen = {}

    def look(state, config):
        seen.update(config["configurable"], step=config["metadata"]["langgraph_step"])
        seen["state"] = seen[internals.READ](["n"], False)
        return {"n": 2}

    chain(look=look).compile().invoke({"n": 1})
    assert (seen["state"], seen["step"]) == ({"n": 1}, 1)
    assert ("n", 2) in internals.writes_of_task(seen)
    assert seen[internals.RUNTIME].store is None
    scratchpad = seen[internals.SCRATCHPAD]
    assert (scratchpad.interrupt_counter(), scratchpad.resume) == (0, [])


def test_a_compiled_node_has_a_writer_for_each_edge_barrier_and_router():
    builder = counter().add_node("b", logs("b")).add_node("c", logs("c"))
    app = builder.add_edge("count", "b").add_edge(["count", "b"], "c").compile()
    node = app.nodes["count"]
    barrier = internals.barrier_channel(["count", "b"], "c")
    assert internals.channels_written_by(node) == {internals.GO_TO + "b", barrier}
    branches = [branch for branch in map(internals.branch_of, node.writers) if branch]
    assert branches == [builder.branches["count"]["again"]]


def test_a_version_that_lacks_a_part_of_the_builder_is_refused():
    app = counter().compile()
    del app.builder.waiting_edges
    with pytest.raises(UnsupportedLangGraph, match=r"which lacks StateGraph\.waiting_edges"):
        draw(app)


def test_a_version_that_lacks_a_part_of_the_config_is_refused(monkeypatch):
    monkeypatch.setattr(internals, "READ", "__renamed")
    with pytest.raises(UnsupportedLangGraph, match="'__renamed' in the config of a task"):
        observe(counter().compile(), {"n": 0})


@pytest.mark.slow
def test_the_tools_on_a_graph_of_the_kit_do_not_import_langgraph():
    program = """
import sys, kit
from kit.examples.refund import graph
run = kit.observe(graph, {"amount": 1, "paid": True})
kit.draw(run).svg, kit.diagnose(run), kit.explore
print([name for name in sys.modules if name.startswith("lang")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
