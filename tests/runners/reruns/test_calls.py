"""A rerun answers every call of a LangChain model or tool from the record."""

import asyncio
import sys

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import FakeStreamingListLLM
from langchain_core.messages import AIMessage, RemoveMessage, ToolMessage
from langchain_core.tools import ToolException, tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolRuntime
from langgraph.types import Command, RetryPolicy, Send
from pydantic import BaseModel

from kit import compare, observe, rerun
from kit.examples.chat_model import ScriptedChatModel, call_tool
from tests.runners.providers import PROVIDERS, Refusal, Reply, has_tool_result, stand_in
from tests.runners.reruns.graphs import Notes, assert_same, chain, counting_model

HELLO = {"messages": [("user", "Hello")]}


class City(BaseModel):
    """A city."""

    name: str


def script(request):
    asks_for_json = "response_format" in request or "output_config" in request
    if "refuse" in str(request["messages"]):
        return Refusal(429, "Slow down.")
    if request.get("tools") and not has_tool_result(request):
        return Reply(calls=[("City", {"name": "Oslo"})])
    return Reply('{"name": "Oslo"}' if asks_for_json else "Two words.")


def every_way(model, provider):
    def plain(state):
        usage = model.invoke("invoke").usage_metadata  # An old client fails if a batch is first.
        streamed = "".join(chunk.text for chunk in model.stream("stream"))
        batch = [reply.text for reply in model.batch(["one", "two"])]
        return {"notes": [usage, streamed, *batch]}

    def structured(state):
        by_tool = model.with_structured_output(City, method="function_calling")
        by_schema = model.with_structured_output(City, method="json_schema")
        streamed = [*by_tool.stream("stream")][-1]
        return {"notes": [by_tool.invoke("tool"), by_schema.invoke("schema"), streamed]}

    async def awaited(state):
        replies = await asyncio.gather(model.ainvoke("first"), model.ainvoke("second"))
        streamed = "".join([chunk.text async for chunk in model.astream("astream")])
        return {"notes": [streamed, *(reply.text for reply in replies)]}

    def refused(state):
        try:
            model.invoke("refuse")
        except sys.modules[provider].RateLimitError as error:
            return {"notes": [str(error)]}

    return chain(plain=plain, structured=structured, awaited=awaited, refused=refused).compile()


@pytest.mark.slow
@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_real_client_is_answered_in_every_way_of_calling_it(provider, kept):
    with stand_in(provider, script) as server:
        app = every_way(server.model(), provider)
        run = observe(app, {})
        assert (run.outcome, len(server.requests)) == ("finished", 11), run.error
        assert run.state["notes"].count(City(name="Oslo")) == 3
        assert_same(rerun(app, kept(run)), run)
        assert len(server.requests) == 11


def test_a_model_that_takes_one_text_is_answered(kept):
    model = FakeStreamingListLLM(responses=["a", "b", "c", "d"])
    app = chain(ask=lambda state: {"notes": [model.invoke("1"), *model.batch(["2"])]}).compile()
    run = observe(app, {})
    assert rerun(app, kept(run)).state == run.state == {"notes": ["a", "b"]}


def agent_with(*tools, calls):
    def script(messages):
        asked = [{"name": name, "args": args, "id": None} for name, args in calls]
        return "Done." if messages[-1].type == "tool" else AIMessage("", tool_calls=asked)

    return create_agent(ScriptedChatModel(script), tools)


def test_tools_do_not_run_and_each_call_gets_its_own_result(kept):
    ran = []

    @tool(response_format="content_and_artifact")
    def roll(sides: int):
        """Roll a die."""
        ran.append(sides)
        return f"roll {len(ran)}", {"sides": sides}

    @tool
    def broken():
        """Fail."""
        ran.append("broken")
        raise ToolException("It broke.")

    broken.handle_tool_error = True
    calls = [("roll", {"sides": 6})] * 2 + [("broken", {}), ("roll", {"sides": "many"})]
    app = agent_with(roll, broken, calls=calls)
    run = observe(app, HELLO)
    again = rerun(app, kept(run))
    assert_same(again, run)
    assert again.state["messages"][2].artifact == {"sides": 6}
    assert len(ran) == 3


@pytest.mark.parametrize("error", [KeyError("city"), TimeoutError("Too slow."), ValueError()])
def test_a_recorded_error_is_raised_again_and_a_retry_gets_the_next_result(error, kept):
    results = [error, "found"]

    @tool
    def search():
        """Search."""
        if (result := results.pop(0)) is error:
            raise error
        return result

    policy = RetryPolicy(retry_on=type(error), initial_interval=0, jitter=False)
    builder = StateGraph(Notes).add_edge(START, "a")
    app = builder.add_node(
        "a", lambda s: {"notes": [search.invoke({})]}, retry_policy=policy
    ).compile()
    run = observe(app, {})
    again = rerun(app, kept(run))
    assert_same(again, run)
    assert repr(again.calls[0].error) == repr(error)


def test_a_call_that_ran_out_of_time_does_so_again():
    class Slow(ScriptedChatModel):
        async def _agenerate(self, *arguments, **options):
            await asyncio.sleep(60)

    async def ask(state):
        try:
            await asyncio.wait_for(Slow(str).ainvoke("Hi"), 0.05)
        except TimeoutError:
            return {"notes": ["late"]}

    app = chain(ask=ask).compile()
    assert rerun(app, observe(app, {})).state == {"notes": ["late"]}


def fan_out(model, template):
    def work(job):
        return {"notes": [model.invoke(template.format(**job)).text]}

    topics = ["tea", "rice", "salt", "茶"]
    builder = StateGraph(Notes).add_node("work", work)
    builder.add_conditional_edges(START, lambda s: [Send("work", {"topic": t}) for t in topics])
    return builder.compile()


def test_a_changed_prompt_gets_the_reply_of_its_own_worker_and_is_in_the_record(kept):
    asked = []
    run = observe(fan_out(counting_model(asked), "Write about {topic}."), {})
    again = rerun(fan_out(counting_model(asked), "{topic}, in one line"), kept(run))
    assert again.state == run.state
    assert again.calls[1].input[0].text == "rice, in one line"
    assert (compare(run, again).step, len(asked)) == (1, 4)


def routed(model, choose):
    def team(name):
        inner = chain(model=lambda state: {"notes": [model.invoke(name).text]}).compile()
        return lambda state: inner.invoke({})

    builder = chain(start=lambda state: None).add_node("sales", team("sales"))
    builder.add_node("support", team("support")).add_node("close", lambda s: {"topic": "closed"})
    return builder.add_conditional_edges("start", lambda state: choose).compile()


def test_a_changed_router_is_followed_as_far_as_the_record_can_answer(kept):
    asked = []
    model = counting_model(asked)
    run = observe(routed(model, "sales"), {})
    assert_same(rerun(routed(model, "sales"), kept(run)), run)
    assert rerun(routed(model, "close"), kept(run)).state["topic"] == "closed"

    again = rerun(routed(model, "support"), kept(run))
    assert (again.outcome, again.trace) == ("failed", ["start", "support"])
    assert str(again.error) == (
        "The node 'model' called the model 'ScriptedChatModel', and the record has no reply for "
        "that call. The last message was 'support'. If the app is meant to do this now, record a "
        "new run with observe."
    )
    assert asked == ["sales"]


def test_a_node_cannot_catch_the_stop_or_take_the_reply_of_its_next_visit(kept):
    def loop(calls):
        def ask(state):
            try:
                return {"notes": [model.invoke("Hi").text for _ in range(calls)]}
            except Exception:
                return {"notes": ["caught"]}

        route = lambda state: END if len(state["notes"]) > 1 else "ask"  # noqa: E731
        return chain(ask=ask).add_conditional_edges("ask", route).compile()

    model = counting_model([])
    again = rerun(loop(2), kept(observe(loop(1), {})))
    assert (again.outcome, again.trace, again.state) == ("failed", ["ask"], {"notes": []})
    assert again.steps[0].tasks[0].failure == again.failure


def test_a_tool_with_other_arguments_is_not_given_the_old_result(kept):
    @tool
    def weather(city: str):
        """Look up the weather."""
        return f"Rain in {city}."

    def app_for(city):
        return chain(look=lambda state: {"topic": weather.invoke({"city": city})}).compile()

    again = rerun(app_for("Rome"), kept(observe(app_for("Oslo"), {})))
    assert "The node 'look' called the tool 'weather' with {'city': 'Rome'}," in str(again.error)
    assert again.calls[0].input == {"city": "Rome"}


def test_the_calls_inside_a_tool_stay_in_the_record(kept):
    asked = []
    expert = create_agent(counting_model(asked), [])

    @tool
    def consult():
        """Ask the expert."""
        return expert.invoke(HELLO)["messages"][-1].text

    app = agent_with(consult, calls=[("consult", {})])
    run = observe(app, HELLO)
    assert_same(rerun(app, kept(run)), run)
    assert (len(run.calls), len(asked)) == (4, 1)


@pytest.mark.parametrize("way", ["update", "send", "removal", "from a graph in the tool"])
def test_a_handoff_does_not_repeat_the_conversation(way, kept):
    leave = chain(go=lambda state: Command(graph=Command.PARENT, update={"messages": ["Bye"]}))

    @tool
    def hand_off(runtime: ToolRuntime):
        """Pass the user on."""
        if way == "from a graph in the tool":
            return leave.compile().invoke({})
        old, done = runtime.state["messages"], ToolMessage("ok", tool_call_id=runtime.tool_call_id)
        if way == "removal":
            return Command(update={"messages": [RemoveMessage(old[0].id), done]})
        if way == "send":
            return Command(graph=Command.PARENT, goto=[Send("next", {"messages": [*old, done]})])
        return Command(graph=Command.PARENT, goto="next", update={"messages": [*old, done]})

    model = ScriptedChatModel(
        lambda sent: call_tool("hand_off") if sent[-1].text == "Hello" else "OK", strict=False
    )
    builder = chain(state=MessagesState, first=create_agent(model, [hand_off]))
    app = builder.add_node("next", create_agent(model, [])).compile()
    run = observe(app, HELLO)
    assert run.outcome == "finished"
    assert_same(rerun(app, kept(run)), run)
