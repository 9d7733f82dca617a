"""Random graphs go through random turns, failures, pauses, jumps, edits and time travel.

After each call, `read_thread` must tell what LangGraph's own stream told while it happened.
The graphs are async, since the order of tasks on one event loop is the same in every run.
"""

import asyncio
import logging
import operator
import os
import sqlite3
from functools import partial
from importlib.metadata import version
from itertools import count
from random import Random
from typing import Annotated, NamedTuple, TypedDict

import pytest
from langchain_core.runnables import RunnableLambda
from langgraph.channels.delta import DeltaChannel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.errors import GraphRecursionError
from langgraph.func import task
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send, interrupt

from kit import diagnose, load_run, read_thread
from kit.record.notes import WritesNotStored
from kit.runners.langgraph.threads.read import read_turns

pytestmark = pytest.mark.slow

THREAD = {"configurable": {"thread_id": "1"}, "recursion_limit": 8}
# LangGraph 1.2 gives all the questions of a task one id, and its stream raises a handled error.
IS_1_2 = version("langgraph").startswith("1.2.")
SEEDS = range(int(os.environ.get("THREADS", 25)))


class Outage(Exception):
    pass


def latest(old, new):
    return (old + new)[-12:]


class State(TypedDict, total=False):
    log: Annotated[list, latest]
    deltas: Annotated[
        list, DeltaChannel(lambda old, writes: sum(writes, old), snapshot_frequency=4)
    ]
    n: Annotated[int, operator.add]


class Inner(TypedDict, total=False):
    log: Annotated[list, latest]


class AwaitableSqlite(SqliteSaver):
    """It uses no thread, unlike AsyncSqliteSaver."""

    aget_tuple, aput = InMemorySaver.aget_tuple, InMemorySaver.aput
    aput_writes = InMemorySaver.aput_writes

    async def alist(self, config, **filters):
        for each in list(self.list(config, **filters)):
            yield each

    async def aget_delta_channel_history(self, **arguments):
        return self.get_delta_channel_history(**arguments)


def returning(make):
    """A function for a router or a handler. `update_state` needs the form that is not async."""

    async def later(state):
        return make()

    return RunnableLambda(lambda state: make(), later, name="choose")


class World:
    """Builds a random graph, whose flaky nodes fail while `is_down` is true."""

    def __init__(self, random):
        self.random, self.is_down, self.serial = random, False, count()

    def graph(self, depth=0):
        random, names = self.random, [f"{name}{depth}" for name in "abcde"]
        names = names[: random.randint(2, 5 if depth == 0 else 3)]
        builder = StateGraph(Inner if depth else State)
        for name in names:
            self.add_node(builder, name, depth)
        builder.add_edge(START, names[0])
        for place, name in enumerate(names[:-1]):
            later = names[place + 1 :]
            way = random.choice(["edge", "edge", "router", "both", "send"])
            if way == "router":
                targets = [later[0], random.choice(names if depth == 0 else later), END]
                builder.add_conditional_edges(
                    name, returning(partial(random.choice, targets)), targets
                )
            elif way == "send" and not builder.nodes[later[0]].metadata["keeps_state"]:
                sends = [Send(later[0], {"log": []}), Send(later[0], {"log": []})]
                builder.add_conditional_edges(name, returning(sends.copy), [later[0]])
            else:
                for target in later[: 2 if way == "both" else 1]:
                    builder.add_edge(name, target)
        if len(names) > 2 and random.random() < 0.3:
            builder.add_edge(random.sample(names[:-1], 2), names[-1])
        return builder.add_edge(names[-1], END)

    def add_node(self, builder, name, depth):
        kinds = ["plain", "plain", "flaky", "asks", "asks_twice", "calls_a_task"]
        kinds += ["plain" if IS_1_2 else "handled"]
        kind = self.random.choice(kinds + ["subgraph", "keeps_state"] * (depth == 0))

        async def node(state):
            if kind in ("flaky", "asks_twice", "handled") and self.is_down:
                raise Outage(name)
            for number in range({"asks": 1, "asks_twice": 2}.get(kind, 0)):
                interrupt(f"{name} asks {number}")
            entry = await (task(next_entry) if kind == "calls_a_task" else next_entry)()
            return {"log": [entry]} | ({} if depth else {"deltas": [entry], "n": 1})

        async def next_entry():
            return f"{name} {next(self.serial)}"

        options = {"defer": self.random.random() < 0.1}
        if kind == "handled":
            options["error_handler"] = returning(lambda: {"log": [f"handled {name}"]})
        if kind in ("subgraph", "keeps_state"):
            node = self.graph(depth + 1).compile(checkpointer=kind == "keeps_state" or None)
        builder.add_node(name, node, metadata={"keeps_state": kind == "keeps_state"}, **options)


class SeenStep(NamedTuple):
    updates: list  # Pairs of a node and what it wrote.
    next: set
    entered: set  # The subgraphs in which a node ran.
    edited_as: tuple = ()  # The nodes in whose names the state was edited after the step.


class Witness:
    """Calls an app, and notes from its stream which turns and steps led to each checkpoint."""

    def __init__(self, app):
        self.app = app
        self.turns_at = {}  # By a checkpoint's id. A turn is a list of SeenSteps.
        self.results = {}  # By a task's id.
        self.newest = None

    def call(self, input, start=None):
        """Return how the call ended, or None if it left the newest checkpoint on another branch."""
        newest = self.newest
        outcome = asyncio.run(self.listen(input, start))
        return outcome if self.newest != newest or start in (None, newest) else None

    async def listen(self, input, start):
        turns, started = self.turns_at.get(start or self.newest, []), {}
        outcome, entered = "finished", set()
        events = self.app.astream(input, at(start), stream_mode="debug", subgraphs=True)
        try:
            async for namespace, event in events:
                kind, data = event["type"], event["payload"]
                if namespace:
                    entered |= {namespace[0].partition(":")[0]} if kind == "task" else set()
                elif kind == "checkpoint":
                    turns, started, entered = self.reached(data, turns, started, entered), {}, set()
                elif data["name"] in self.app.builder.nodes:
                    started[data["id"]] = data["name"]
                    outcome = "paused" if data.get("interrupts") else outcome
                    self.results[data["id"]] = data.get("result") or self.results.get(data["id"])
        except Outage:
            return "failed"
        except GraphRecursionError:
            return "step_limit"
        return outcome

    def reached(self, checkpoint, turns, started, entered):
        id = checkpoint["config"]["configurable"]["checkpoint_id"]
        if id not in self.turns_at:
            if checkpoint["metadata"]["source"] == "input":
                turns = [*turns, []]
            elif started:
                updates = [(name, self.results[task] or {}) for task, name in started.items()]
                turns = [
                    *turns[:-1],
                    [*turns[-1], SeenStep(updates, {*checkpoint["next"]}, entered)],
                ]
            self.turns_at[id], self.newest = turns, id
        return self.turns_at[id]

    def questions_at(self, start):
        """Those of a jump are not in `get_state`."""
        writes = self.app.checkpointer.get_tuple(at(start)).pending_writes
        done = {task for task, channel, _ in writes if channel == "log"}
        return [
            new[0] for task, name, new in writes if name == "__interrupt__" and task not in done
        ]

    def edit(self, values, as_node, start=None):
        edited = self.app.update_state(at(start), values, as_node)["configurable"]["checkpoint_id"]
        *turns, steps = self.turns_at[start or self.newest]
        last = [step._replace(edited_as=(*step.edited_as, as_node)) for step in steps[-1:]]
        self.turns_at[edited], self.newest = [*turns, steps[:-1] + last], edited


def at(checkpoint_id):
    where = {"checkpoint_ns": "", "checkpoint_id": checkpoint_id} if checkpoint_id else {}
    return THREAD | {"configurable": THREAD["configurable"] | where}


def act(witness, world, random):
    """Do one random thing to the thread. Return its name, and how the call ended."""
    app = witness.app
    names = [name for name in app.builder.nodes if not name.startswith("_")]
    actions = ["input", "go on", "go on", "go on", "jump", "command", "edit", "travel", "fork"]
    action = random.choice(actions) if witness.newest else "input"
    world.is_down = random.random() < 0.3
    old = random.choice(list(witness.turns_at)) if witness.newest else None
    entry = {"log": [f"{action} {next(world.serial)}"], "deltas": [action]}
    if action == "input":
        return action, witness.call(entry, old if random.random() < 0.2 else None)
    if action == "go on":
        start = old if random.random() < 0.15 else None
        asked = witness.questions_at(start)
        answer = f"answer {next(world.serial)}"
        answer = (
            Command(resume=answer if len(asked) == 1 else {asked[0].id: answer}) if asked else None
        )
        return action, witness.call(answer, start)
    if action == "jump":  # LangGraph ignores a jump to a deferred node.
        targets = [name for name in names if not app.builder.nodes[name].defer]
        return action, witness.call(Command(goto=random.choice(targets)) if targets else None)
    if action == "command":
        return action, witness.call(Command(update=entry))
    if action == "travel":
        return action, witness.call(None, old)
    witness.edit(entry, random.choice(names), old if action == "fork" else None)
    return "edit", None


def assert_same_steps(run, seen_steps):
    steps = [step for step in run.steps if step.applied]
    assert [sorted(step.nodes) for step in steps] == [
        sorted(name for name, _ in seen.updates) for seen in seen_steps
    ]
    may_wait = {name for name, node in run.wiring.nodes.items() if node.defer}
    may_wait |= {END, *(barrier.target for barrier in run.wiring.barriers)}
    for step, seen in zip(steps, seen_steps, strict=True):
        stored = [each for each in step.tasks if not each.noted(WritesNotStored)]
        assert all((each.node, each.update) in seen.updates for each in stored)
        targets = {edge.target for edge in step.edges if edge.label != "on error"}
        if (stored or len(step.tasks) == 1) and not {*seen.edited_as} & {*step.nodes}:
            assert targets - may_wait == seen.next - may_wait
        for each in stored:
            if each.inner or each.node in seen.entered:
                assert_whole_subgraph(each)


def assert_whole_subgraph(task):
    """What a subgraph gave back is what it was given, and what its steps wrote."""
    inner = task.inner
    written = [entry for each in inner.tasks for entry in each.update.get("log", [])]
    assert (inner.outcome, inner.state["log"]) == ("finished", task.update["log"])
    assert inner.steps and task.update["log"][-len(written) :] == written[-12:]


def assert_order_is_not_stored(run, action):
    """A task that has asked and has failed: the thread may not show which of these came last."""
    step = run.history[-1]
    inner = [task for each in step.tasks if each.inner for task in each.inner.history[-1].tasks]
    assert any(
        any(each.failure for each in task.attempts)
        and (task.pause or IS_1_2 or action in ("jump", "command"))
        for task in [*step.tasks, *inner]
    )


def assert_same_state(read, stored):
    if IS_1_2:  # Its `get_state` adds up the deltas of one step in the order of random ids.
        read, stored = (each | {"deltas": sorted(each["deltas"])} for each in (read, stored))
    assert read == stored


@pytest.fixture(autouse=True, scope="module")
def without_langgraphs_warnings():
    logging.disable(logging.WARNING)
    yield
    logging.disable(logging.NOTSET)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_thread_is_read_as_it_happened(seed, tmp_path):
    random = Random(seed)
    world = World(random)
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    saver = AwaitableSqlite(connection) if seed % 2 else InMemorySaver()
    app = world.graph().compile(checkpointer=saver)
    witness = Witness(app)
    for _ in range(8):
        action, ending = act(witness, world, random)
        runs, state = read_thread(app, THREAD), app.get_state(THREAD)
        last = runs[-1]
        for run, seen_steps in zip(runs, witness.turns_at[witness.newest], strict=True):
            assert_same_steps(run, seen_steps)
        assert not any(run.wiring.is_partial for run in runs)
        assert_same_state(last.state, app.get_state(state.config).values)

        without_app = [turn.run for turn in read_turns(saver, "1")]
        assert [run.trace for run in without_app] == [run.trace for run in runs]
        if ending and last.outcome != ending:
            assert_order_is_not_stored(last, action)
    for run in runs + without_app:
        diagnose(run, notices=True)
    last.save(tmp_path / "run.json")
    assert load_run(tmp_path / "run.json").trace == last.trace
    connection.close()
