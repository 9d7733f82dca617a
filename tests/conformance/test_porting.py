"""The porting table in docs/langgraph.md, row by row: both spellings give the same result."""

import operator
from typing import Annotated, TypedDict

import pytest
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import StateGraph
from langgraph.types import CachePolicy, Command, Overwrite, interrupt
from pydantic import BaseModel

import kit
from kit import END, START
from kit.patterns import (
    Case,
    Condition,
    Exclusive,
    Inclusive,
    Loop,
    MultiSelection,
    Parallel,
    Router,
    Step,
    Workflow,
)
from tests.conformance.engines import ENGINES
from tests.engine.graphs import compiled, fails, routed, wired

GO = {"x": 0}
THREAD = {"configurable": {"thread_id": "1"}}
langgraph = ENGINES["langgraph"]


def saved(builder):
    return builder.compile(checkpointer=InMemorySaver())


def test_run_state():
    class Model(BaseModel):
        x: int
        status: str = "new"

    def graph(on):
        return compiled("START a", on=on, state=Model, a=lambda state: {"x": 1})

    assert graph(kit).run(GO).state == dict(Model(**graph(langgraph).invoke(GO)))


def trace_of(graph):
    others = ("__interrupt__", "__metadata__")
    return [node for update in graph.stream(GO) for node in update if node not in others]


def test_run_trace():
    theirs = compiled("START a b c", on=langgraph)
    assert compiled("START a b c").run(GO).trace == trace_of(theirs)


def test_run_trace_after_a_cache_hit_and_a_pause():
    builder = StateGraph(dict).add_node("a", lambda state: {}, cache_policy=CachePolicy())
    builder.add_node("ask", lambda state: interrupt("Go on?"))
    graph = builder.add_edge(START, "a").add_edge("a", "ask").compile(cache=InMemoryCache())
    assert trace_of(graph) == ["a"]
    keys = [key for update in graph.stream(GO) for key in update]
    assert keys == ["a", "__metadata__", "__interrupt__"]
    assert trace_of(graph) == ["a"]


def test_max_steps():
    ours, theirs = compiled("START a b c"), compiled("START a b c", on=langgraph)
    assert ours.run(GO, max_steps=3).state == theirs.invoke(GO, {"recursion_limit": 4})
    assert ours.run(GO, max_steps=2).outcome == "step_limit"
    with pytest.raises(GraphRecursionError):
        theirs.invoke(GO, {"recursion_limit": 3})


def test_run_error():
    with pytest.raises(type(compiled("START a", a=fails).run(GO).error)):
        compiled("START a", on=langgraph, a=fails).invoke(GO)


def test_only_run_refuses_an_unknown_input_key(on):
    with pytest.raises(ValueError, match="no key 'typo'"):
        compiled("START a").run({"typo": 1})
    assert compiled("START a", on=on).invoke({"typo": 1}) == {"log": ["a"]}


def asking(on, *chains, starts=None):
    def ask(name):
        def node(state):
            if starts is not None:
                starts.append(name)
            return {"log": [on.interrupt(f"{name}?")]}

        return node

    return wired(*chains, on=on, p=ask("p"), q=ask("q"))


def test_resume_starts_the_node_again_from_its_first_line():
    ours, theirs = [], []
    run = asking(kit, "START a p b", starts=ours).compile().run(GO)
    graph = saved(asking(langgraph, "START a p b", starts=theirs))
    assert run.question == graph.invoke(GO, THREAD)["__interrupt__"][0].value
    assert run.resume("yes").state == graph.invoke(Command(resume="yes"), THREAD)
    assert ours == theirs == ["p", "p"]


def test_resuming_several_pauses():
    run = asking(kit, "START p", "START q").compile().run(GO).resume("P").resume("Q")
    graph = saved(asking(langgraph, "START p", "START q"))
    questions = graph.invoke(GO, THREAD)["__interrupt__"]
    answers = {each.id: {"p?": "P", "q?": "Q"}[each.value] for each in questions}
    assert run.state == graph.invoke(Command(resume=answers), THREAD)


def test_both_count_steps_afresh_after_a_resume():
    run = asking(kit, "START a b p c d").compile().run(GO, max_steps=3).resume("yes")
    graph, config = saved(asking(langgraph, "START a b p c d")), {**THREAD, "recursion_limit": 4}
    graph.invoke(GO, config)
    assert run.state == graph.invoke(Command(resume="yes"), config)


def forkable(on):
    builder = wired("START first a", "b", "c", on=on)
    return builder.add_conditional_edges("a", lambda state: "c" if state["x"] else "b")


def forked_on_langgraph(step, changes):
    graph = saved(forkable(langgraph))
    graph.invoke(GO, THREAD)
    [then] = [each for each in graph.get_state_history(THREAD) if each.metadata["step"] == step]
    return graph.invoke(None, graph.update_state(then.config, changes))


def test_fork():
    fork = forkable(kit).compile().run(GO).fork(2, {"x": 1})
    assert fork.state == forked_on_langgraph(2, {"x": 1}) == {"log": ["first", "a", "c"], "x": 1}


def test_forking_a_key_with_a_reducer():
    fork = forkable(kit).compile().run(GO).fork(2, {"log": ["new"]})
    assert fork.state == forked_on_langgraph(2, {"log": Overwrite(["new"])})
    assert forked_on_langgraph(2, {"log": ["new"]})["log"] == ["first", "a", "new", "b"]


def test_message_objects():
    call = {"name": "add", "args": {"a": 1}, "id": "1"}
    given = ["hi", {"role": "assistant", "content": "", "tool_calls": [call]}]
    ours, theirs = kit.add_messages([], given), langgraph.add_messages([], given)
    assert [each["role"] for each in ours] == ["user", "assistant"]
    assert [each.type for each in theirs] == ["human", "ai"]
    assert [each.content for each in ours] == [each.content for each in theirs]
    assert ours[1].tool_calls == [call]
    assert theirs[1].tool_calls == [{**call, "type": "tool_call"}]


CASES = [Case("b", when=lambda state: state["x"] > 0), Case("c", when=lambda state: state["x"] > 1)]


@pytest.mark.parametrize(
    ("gateway", "logs"),
    [
        (Exclusive(*CASES), ["a", "ab", "ab"]),
        (Inclusive(*CASES), ["a", "ab", "abc"]),
        (
            MultiSelection(["b", "c"], selection_func=lambda s, ids: ids[s["x"] :]),
            ["abc", "ac", "a"],
        ),
    ],
)
def test_gateways(on, gateway, logs):
    graph = routed(gateway, list(gateway.destinations), on=on)
    assert ["".join(graph.invoke({"x": x})["log"]) for x in range(3)] == logs


class Text(TypedDict):
    content: str
    parts: Annotated[list, operator.add]
    round: int


def step(name, change):
    return Step(
        name=name, executor=lambda given: change(given.previous_step_content or given.input)
    )


def node(change):
    return lambda state: {"content": change(state["content"])}


def assert_same_content(block, builder, text):
    theirs = builder.compile().invoke({"content": text, "round": 0})
    assert Workflow(steps=[block]).run(text).state["content"] == theirs["content"]


def test_a_step_is_a_node():
    builder = StateGraph(Text).add_node("up", node(str.upper)).add_edge(START, "up")
    assert_same_content(step("up", str.upper), builder, "hi")


def test_parallel_is_a_fan_out_with_a_reducer_and_an_edge_from_a_list():
    builder = StateGraph(Text)
    builder.add_node("a", lambda state: {"parts": [state["content"].upper()]})
    builder.add_node("b", lambda state: {"parts": [state["content"].title()]})
    builder.add_node("join", lambda state: {"content": "\n\n".join(state["parts"])})
    builder.add_edge(START, "a").add_edge(START, "b").add_edge(["a", "b"], "join")
    block = Parallel(step("a", str.upper), step("b", str.title), name="both")
    assert_same_content(block, builder, "hi")


def choosing(router, path_map):
    builder = StateGraph(Text).add_node("up", node(str.upper)).add_node("title", node(str.title))
    return builder.add_conditional_edges(START, router, path_map)


@pytest.mark.parametrize("text", ["hi", "hello"])
def test_a_condition_is_a_router_that_returns_a_bool(text):
    block = Condition(
        name="short",
        evaluator=lambda given: len(given.input) < 3,
        steps=[step("up", str.upper)],
        else_steps=[step("title", str.title)],
    )
    builder = choosing(lambda state: len(state["content"]) < 3, {True: "up", False: "title"})
    assert_same_content(block, builder, text)


@pytest.mark.parametrize("text", ["up", "title"])
def test_a_router_block_is_a_router_with_a_list_as_path_map(text):
    choices = {"up": step("up", str.upper), "title": step("title", str.title)}
    block = Router(
        name="pick", selector=lambda given: choices[given.input], choices=list(choices.values())
    )
    assert_same_content(block, choosing(lambda state: state["content"], ["up", "title"]), text)


@pytest.mark.parametrize("text", ["x", "long"])
def test_a_loop_is_a_back_edge_with_a_counter(text):
    block = Loop(
        name="grow",
        steps=[step("more", lambda content: content + "!")],
        end_condition=lambda outputs: len(outputs[-1].content) > 5,
        max_iterations=3,
        forward_iteration_output=True,
    )
    builder = StateGraph(Text).add_edge(START, "more")
    builder.add_node("more", lambda s: {"content": s["content"] + "!", "round": s["round"] + 1})
    builder.add_conditional_edges(
        "more", lambda s: END if len(s["content"]) > 5 or s["round"] == 3 else "more"
    )
    assert_same_content(block, builder, text)
