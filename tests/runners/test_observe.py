"""`observe` on each feature of LangGraph."""

import asyncio
import pickle
from dataclasses import dataclass
from typing import Literal, TypedDict

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.managed import RemainingSteps
from langgraph.runtime import Runtime
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore
from langgraph.types import CachePolicy, Command, RetryPolicy, Send
from pydantic import BaseModel

from kit import diagnose, draw, observe, read_thread
from kit.diagnosis.reasons import reasons
from kit.examples.refund import graph as refund
from kit.record.notes import CacheHit, Reads
from tests.runners.apps import THREAD, Log, chain, codes, counter, edges, logs, noted


def test_a_loop_is_recorded_with_each_answer_and_what_the_router_read():
    run = observe(counter(2).compile(), {"n": 0})
    assert (run.outcome, run.trace) == ("finished", ["count", "count"])
    assert list(run.replay()) == [{"n": 0, "log": []}, {"n": 1, "log": [0]}, run.state]
    assert [task.decisions[0].answers for task in list(run.tasks)[1:]] == [("count",), (END,)]
    assert [note.values for note in noted(run, Reads)] == [{"n": 1}, {"n": 2}]
    assert pickle.loads(pickle.dumps(run)).state == {"n": 2, "log": [0, 1]}


def test_a_graph_of_the_kit_is_observed_too():
    run = observe(refund, {"amount": 200, "paid": True, "approval": None})
    assert run.trace == ["route", "review"]
    assert noted(run, Reads)


def test_drawing_and_diagnosing_run_no_node():
    calls = []
    app = chain(pay=calls.append).compile()
    assert 'data-node="pay"' in draw(app).svg
    assert codes(app) == []
    assert calls == []


@pytest.mark.parametrize("limit", [{"max_steps": 4}, {"config": {"recursion_limit": 4}}])
def test_the_step_limit_comes_back_as_a_run(limit):
    run = observe(counter(99).compile(), {"n": 0}, **limit)
    assert (run.outcome, len(run.steps), run.pending) == ("step_limit", 4, ("count",))
    assert run.state["n"] == 4
    assert codes(run) == ["step_limit"]


def test_a_run_that_needs_exactly_max_steps_finishes():
    assert observe(counter(3).compile(), {"n": 0}, max_steps=3).outcome == "finished"


def test_a_failure_comes_back_as_a_run():
    run = observe(chain(a=logs("a"), b=lambda state: 1 / 0).compile(), {})
    assert (run.outcome, run.trace, run.failure.node) == ("failed", ["a", "b"], "b")
    assert isinstance(run.error, ZeroDivisionError)
    assert run.state == {"log": ["a"]}


def test_input_and_output_schemas_drop_keys_without_a_finding():
    class Question(TypedDict):
        question: str

    class Answer(TypedDict):
        answer: str

    class Draft(TypedDict):
        draft: str

    class Whole(Question, Answer):
        pass

    def write(state: Question):
        return {"draft": state["question"].upper()}

    def send(state: Draft):
        return {"answer": state["draft"]}

    builder = StateGraph(Whole, input_schema=Question, output_schema=Answer)
    builder.add_sequence([write, send]).add_edge(START, "write").add_edge("send", END)
    run = observe(builder.compile(), {"question": "hi", "answer": "ignored"})
    assert run.state == {"question": "hi", "answer": "HI", "draft": "HI"}
    assert run.steps[0].updates == [("write", {"draft": "HI"})]
    assert codes(run) == []


def test_nodes_get_their_config_context_and_store():
    @dataclass
    class Context:
        user: str

    def greet(state, config: RunnableConfig, runtime: Runtime[Context], store: BaseStore):
        store.put(("seen",), runtime.context.user, {})
        return {"log": [config["configurable"]["greeting"], runtime.context.user]}

    def route(state, config: RunnableConfig):
        return config["configurable"]["next"]

    builder = StateGraph(Log, context_schema=Context)
    builder.add_node(greet).add_edge(START, "greet").add_conditional_edges("greet", route)
    store = InMemoryStore()
    config = {"configurable": {"greeting": "hello", "next": END}}
    run = observe(builder.compile(store=store), {}, config, context={"user": "Li"})
    assert run.state == {"log": ["hello", "Li"]}
    assert store.get(("seen",), "Li")


def test_pydantic_and_dataclass_states_show_their_defaults():
    class Model(BaseModel):
        n: int = 1
        label: str = "none"

    @dataclass
    class Data:
        n: int = 1
        label: str = "none"

    for schema in (Model, Data):
        app = chain(schema, double=lambda state: {"n": state.n * 2}).compile()
        assert observe(app, {"n": 4}).state == {"n": 8, "label": "none"}
        assert observe(app, schema(n=5)).state == {"n": 10, "label": "none"}


def test_remaining_steps_is_what_a_bare_run_sees():
    class State(Log):
        remaining_steps: RemainingSteps

    app = chain(State, look=lambda state: {"n": state["remaining_steps"]}).compile()
    run = observe(app, {}, {"recursion_limit": 9})
    assert run.state == app.invoke({}, {"recursion_limit": 9})
    assert codes(run) == []


def async_app():
    async def fetch(state):
        await asyncio.sleep(0)
        return {"log": ["fetched"]}

    async def route(state):
        return "plain" if state["log"] else END

    builder = StateGraph(Log).add_node(fetch).add_node("plain", logs("plain"))
    builder.add_edge(START, "fetch").add_edge("plain", END)
    return builder.add_conditional_edges("fetch", route, ["plain", END]).compile()


def test_async_nodes_and_routers_run():
    run = observe(async_app(), {})
    assert run.state == {"log": ["fetched", "plain"]}
    assert noted(run, Reads)[0].values == {"log": ["fetched"]}


def test_async_nodes_run_where_an_event_loop_already_runs():
    async def as_in_a_notebook():
        return observe(async_app(), {})

    assert asyncio.run(as_in_a_notebook()).trace == ["fetch", "plain"]


def test_a_runnable_is_a_node_or_a_router():
    builder = StateGraph(Log).add_edge(START, "a")
    builder.add_node("a", RunnableLambda(lambda state: 2) | RunnableLambda(lambda n: {"n": n}))
    builder.add_conditional_edges("a", RunnableLambda(lambda state: END, name="route"), [END])
    run = observe(builder.compile(), {})
    assert (run.state["n"], edges(run), codes(run)) == (2, [(START, "a"), ("a", END)], [])


def test_sends_and_a_barrier():
    builder = StateGraph(Log)
    builder.add_node("work", lambda item: {"log": [item["n"]]})
    builder.add_node("side", logs("side")).add_node("join", logs("join"))
    builder.add_conditional_edges(
        START, lambda state: ["side", *(Send("work", {"n": n}) for n in (7, 8))]
    )
    builder.add_edge(["work", "side"], "join").add_edge("join", END)
    run = observe(builder.compile(), {})
    assert [task.send and task.send.arg for task in run.steps[0].tasks] == [
        None,
        {"n": 7},
        {"n": 8},
    ]
    assert {edge.kind for edge in run.steps[0].edges} == {"barrier"}
    assert (run.state["log"], codes(run)) == (["side", 7, 8, "join"], [])


def test_a_subgraph_leaves_by_command_parent():
    def hand_off(state):
        return Command(goto="after", graph=Command.PARENT, update={"log": ["handed"]})

    inner = StateGraph(Log).add_node(hand_off).add_edge(START, "hand_off").compile()
    builder = StateGraph(Log).add_node("inner", inner).add_node("after", logs("after"))
    run = observe(builder.add_edge(START, "inner").add_edge("after", END).compile(), {})
    assert edges(run) == [(START, "inner"), ("inner", "after"), ("after", END)]
    assert run.steps[0].tasks[0].inner.trace == ["hand_off"]
    assert (run.state, codes(run)) == ({"log": ["handed", "after"]}, [])


def leaves(**options):
    inner = StateGraph(Log).add_node("hand_off", lambda state: Command(goto="after", **options))
    builder = StateGraph(Log).add_node("inner", inner.add_edge(START, "hand_off").compile())
    builder.add_node("after", logs("after")).add_edge("after", END)
    return builder.add_edge(START, "inner")


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_router_is_recorded_after_a_subgraph_that_leaves_by_command_parent(is_nested):
    app = leaves(graph=Command.PARENT).add_conditional_edges("inner", lambda state: END).compile()
    run = observe(chain(Log, team=app).compile() if is_nested else app, {})
    team = run.steps[0].tasks[0].inner if is_nested else run
    assert run.state == app.invoke({}) == {"log": ["after"]}
    assert [each.answers for each in team.steps[0].tasks[0].decisions] == [("after",), (END,)]


def test_a_goto_to_a_node_of_the_parent_is_told_about_command_parent():
    findings = diagnose(observe(leaves().compile(), {}))
    assert [each.message for each in findings if each.code == "unknown_destination"] == [
        "'hand_off' chose 'after', which is a node of the parent graph and not of this subgraph. "
        "To go there, return a Command with graph=Command.PARENT."
    ]


def test_a_graph_called_inside_a_node_is_one_node():
    inner = counter(2).compile()
    app = chain(outer=lambda state: {"n": inner.invoke({"n": 0})["n"]}).compile()
    run = observe(app, {})
    assert (run.trace, run.state["n"], codes(run)) == (["outer"], 2, [])


def test_each_retry_is_noted_on_one_task():
    attempts = []

    def flaky(state):
        attempts.append(1)
        if len(attempts) < 3:
            raise ConnectionError(f"attempt {len(attempts)}")
        return {"n": len(attempts)}

    retry = {"retry_policy": RetryPolicy(initial_interval=0, jitter=False)}
    run = observe(chain(options=retry, flaky=flaky).compile(), {})
    assert (run.outcome, run.trace, run.state["n"]) == ("finished", ["flaky"], 3)
    assert [str(attempt.error) for attempt in run.steps[0].tasks[0].attempts] == [
        "attempt 1",
        "attempt 2",
        "None",
    ]


def test_an_error_handler_takes_over():
    def recover(state) -> Command[Literal["fallback"]]:
        return Command(update={"log": ["recovered"]}, goto="fallback")

    builder = StateGraph(Log).add_node("risky", lambda state: 1 / 0, error_handler=recover)
    builder.add_node("fallback", logs("fallback")).add_edge("fallback", END)
    app = builder.add_edge(START, "risky").add_edge("risky", END).compile()
    run = observe(app, {})
    assert (run.outcome, run.state) == ("finished", app.invoke({}))
    assert (run.trace[0], run.trace[-1], codes(run)) == ("risky", "fallback", [])


def test_a_node_that_runs_out_of_time_is_the_one_that_failed():
    async def slow(state):
        await asyncio.sleep(30)

    run = observe(chain(options={"timeout": 0.02}, slow=slow).compile(), {})
    assert (run.outcome, run.failure.node, run.failure.kind) == (
        "failed",
        "slow",
        "NodeTimeoutError",
    )


@pytest.mark.parametrize("filled_by", ["invoke", "observe"])
def test_a_cache_hit_is_a_task_with_its_writes_and_edges(filled_by):
    calls = []

    def costly(state):
        calls.append(state["n"])
        return {"n": state["n"] * 2}

    builder = chain(options={"cache_policy": CachePolicy()}, costly=costly, then=logs("then"))
    app = builder.compile(cache=InMemoryCache())
    app.invoke({"n": 2}) if filled_by == "invoke" else observe(app, {"n": 2})
    run = observe(app, {"n": 2})
    assert (calls, run.trace, run.state) == ([2], ["costly", "then"], {"n": 4, "log": ["then"]})
    assert list(run.replay())[1] == {"n": 4, "log": []}
    assert len(noted(run, CacheHit)) == 2
    assert edges(run) == [(START, "costly"), ("costly", "then"), ("then", END)]


def test_the_graph_and_the_callbacks_stay_as_they_were():
    class Names(BaseCallbackHandler):
        def __init__(self):
            self.seen = []

        def on_chain_start(self, serialized, inputs, **details):
            self.seen.append(details["name"])

    app, bare, watched = counter(2).compile(), Names(), Names()
    before = dict(vars(app)), dict(app.nodes), [list(node.writers) for node in app.nodes.values()]
    app.invoke({"n": 0}, {"callbacks": [bare]})
    config = {"callbacks": [watched]}
    observe(app, {"n": 0}, config)
    assert watched.seen == bare.seen
    assert config == {"callbacks": [watched]}
    assert before == (vars(app), app.nodes, [node.writers for node in app.nodes.values()])


def test_only_a_named_thread_is_written_to():
    saver = InMemorySaver()
    app = counter().compile(checkpointer=saver)
    assert observe(app, {"n": 0}).outcome == "finished"
    assert list(saver.list(None)) == []
    observe(app, {"n": 0}, THREAD)
    assert app.get_state(THREAD).values == {"n": 3, "log": [0, 1, 2]}


def test_the_reason_names_what_the_router_read():
    run = observe(counter(1).compile(), {"n": 0})
    (reason,) = reasons(run, 1)
    assert (reason.by, reason.reads, reason.taken, reason.line) == ("again", {"n": 1}, [END], 1)


@pytest.mark.parametrize("place", [-1, 0])
def test_a_message_edited_in_place_is_found_and_changes_no_earlier_step(place):
    def edit(state):
        state["messages"][place].content = "edited"

    builder = StateGraph(MessagesState).add_node("edit", edit).add_edge(START, "edit")
    builder.add_conditional_edges("edit", lambda state: state["messages"] and END, [END])
    run = observe(builder.compile(), {"messages": [HumanMessage(str(n)) for n in range(40)]})
    before, after = (state["messages"][place].content for state in run.replay())
    assert (before, after, codes(run)) == (str(place % 40), "edited", ["state_mutated"])
    assert run.history[0].tasks[0].update["messages"][place].content == before


def test_a_message_that_is_appended_in_place_and_returned_is_no_fault():
    def reply(state):
        state["messages"].append(AIMessage("Hello"))
        return state

    run = observe(chain(MessagesState, reply=reply).compile(), {"messages": ["Hi"]})
    assert ([each.content for each in run.state["messages"]], codes(run)) == (["Hi", "Hello"], [])


def test_a_state_that_declares_no_keys_is_one_value():
    app = chain(dict, add=lambda state: state | {"y": 2}).compile(checkpointer=InMemorySaver())
    for run in [observe(app, {"x": 1}, THREAD), *read_thread(app, THREAD)]:
        assert (run.state, codes(run)) == ({"__root__": {"x": 1, "y": 2}}, [])


def test_a_builder_that_changed_after_compile_does_not_change_the_picture():
    builder = chain(a=logs("a"), b=logs("b"))
    app = builder.compile()
    expected = draw(app).mermaid
    builder.add_node("later", logs("later")).add_edge("later", "a").add_edge("b", "a")
    builder.add_edge(["a", "b"], "a").add_conditional_edges("a", lambda state: END)
    assert draw(app).mermaid == expected
    assert observe(app, {}).trace == ["a", "b"]


def test_wrong_arguments_are_refused_with_the_fix():
    app = counter().compile()
    with pytest.raises(TypeError, match=r"not a StateGraph. Pass builder.compile\(\)"):
        observe(counter(), {})
    with pytest.raises(TypeError, match="An @entrypoint or a remote graph has no edges to read"):
        diagnose(entrypoint()(lambda value: value))
    with pytest.raises(TypeError, match="config must be a dict"):
        observe(app, {"n": 0}, "thread-1")
    with pytest.raises(ValueError, match="The input must be a dict of the state's keys, not 'hi'"):
        observe(app, "hi")
