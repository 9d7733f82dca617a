"""The calls in the record of a LangGraph run, made by the providers' real clients."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware, ToolRetryMiddleware
from langchain_core.language_models import FakeListLLM
from langchain_core.messages import ChatMessage, HumanMessage
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import task
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic import BaseModel

from kit import observe
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.record.calls import ToolCommand
from tests.runners.apps import THREAD, weather
from tests.runners.providers import PROVIDERS, Refusal, Reply, has_tool_result, stand_in

ASK = {"messages": [("user", "Hi")]}


def one_node(node, **options):
    builder = StateGraph(MessagesState).add_node("work", node).add_edge(START, "work")
    return builder.add_edge("work", END).compile(**options)


def only_calling(function):
    def node(state):
        function(state["messages"])

    return one_node(node)


def said(messages):
    return [(each.role, each.text) for each in messages]


def asks_for_two_cities(request):
    calls = [("weather", {"city": "Oslo"}), ("weather", {"city": "Rome"})]
    return Reply("It rains.") if has_tool_result(request) else Reply(calls=calls)


async def read_stream(model, messages):
    return [chunk async for chunk in model.astream(messages)]


WAYS = {
    "invoke": lambda model, messages: model.invoke(messages),
    "stream": lambda model, messages: list(model.stream(messages)),
    "batch": lambda model, messages: model.batch([messages]),
    "task": lambda model, messages: task(lambda: model.invoke(messages))().result(),
    "ainvoke": lambda model, messages: model.ainvoke(messages),
    "astream": read_stream,
    "abatch": lambda model, messages: model.abatch([messages]),
}


@pytest.mark.slow
@pytest.mark.parametrize("provider", PROVIDERS)
class TestWithARealClient:
    @pytest.mark.parametrize("way", WAYS)
    def test_each_way_to_call_a_model_is_recorded(self, provider, way):
        async def awaiting(state):
            await WAYS[way](model, state["messages"])

        with stand_in(provider, lambda request: Reply("你好, Kim.")) as server:
            model = server.model()
            app = only_calling(lambda messages: WAYS[way](model, messages))
            run = observe(one_node(awaiting) if way.startswith("a") else app, ASK)
        [call] = run.calls
        assert (call.kind, call.node, call.ending, call.error) == (
            "model",
            "work",
            "returned",
            None,
        )
        assert call.name == server.requests[0]["model"]
        assert said([*call.input, call.output]) == [("user", "Hi"), ("assistant", "你好, Kim.")]
        assert (call.output.input_tokens, call.output.output_tokens) == (11, 7)

    def test_an_agent_with_parallel_tools(self, provider):
        with stand_in(provider, asks_for_two_cities) as server:
            run = observe(create_agent(server.model(), [weather], system_prompt="Be brief."), ASK)
        first, oslo, rome, last = run.calls
        [offered] = first.tools
        assert (offered.name, list(offered.parameters["properties"])) == ("weather", ["city"])
        assert [(call.id, call.input) for call in (oslo, rome)] == [
            (asked.id, asked.args) for asked in first.output.tool_calls
        ]
        assert oslo.output.text == "It rains in Oslo."
        assert said(first.input) == [("system", "Be brief."), ("user", "Hi")]
        # The later call holds the very same copies.
        earlier = [*first.input, first.output, oslo.output, rome.output]
        assert [*map(id, last.input[:3])] == [*map(id, earlier[:3])]
        assert said(last.input) == said(earlier)
        assert last.tools is first.tools

    def test_structured_output_keeps_what_the_parser_reads(self, provider):
        class Verdict(BaseModel):
            label: str

        replies = {
            "openai": Reply('{"label": "spam"}'),
            "anthropic": Reply(calls=[("Verdict", {"label": "spam"})]),
        }
        with stand_in(provider, lambda request: replies[provider]) as server:
            run = observe(only_calling(server.model().with_structured_output(Verdict).invoke), ASK)
        [call] = run.calls
        assert (run.outcome, call.schema) == ("finished", "Verdict")
        if provider == "openai":
            assert call.output.extras["additional_kwargs"]["parsed"] == Verdict(label="spam")
        else:
            assert call.output.tool_calls[0].args == {"label": "spam"}
            assert call.output.extras["content"][0]["type"] == "tool_use"

    def test_a_refused_history_is_kept_as_it_was_sent(self, provider):
        lost = {"role": "ai", "content": "", "tool_calls": [{"name": "w", "args": {}, "id": "c1"}]}
        with stand_in(provider, lambda request: Reply("Hello.")) as server:
            app = create_agent(server.model(), [weather])
            run = observe(app, {"messages": [("user", "Hi"), lost, ("user", "Well?")]})
        [call] = run.calls
        assert (run.outcome, call.ending, call.output) == ("failed", "raised", None)
        assert "Each tool call needs one result: c1" in str(call.error)
        assert call.input[1].tool_calls[0].id == "c1"

    def test_an_error_that_a_fallback_caught_is_kept(self, provider):
        spare = ModelFallbackMiddleware(ScriptedChatModel(lambda messages: "Hello."))
        with stand_in(provider, lambda request: Refusal(429, "Slow down")) as server:
            run = observe(create_agent(server.model(), [], middleware=[spare]), ASK)
        refused, answered = run.calls
        assert (run.outcome, answered.output.text) == ("finished", "Hello.")
        assert refused.failure.kind.endswith("RateLimitError")


@pytest.mark.slow
def test_a_reply_keeps_a_call_whose_arguments_are_broken():
    with stand_in("openai", lambda request: Reply(calls=[("weather", '{"city": Os')])) as server:
        [call] = observe(only_calling(server.model().invoke), ASK).calls
    [broken] = call.output.invalid_tool_calls
    assert (broken.name, broken.args, broken.id) == ("weather", '{"city": Os', "call_1_0")
    assert "JSON" in broken.error


@pytest.mark.slow
def test_a_stream_that_is_not_read_to_its_end_keeps_what_arrived():
    def read_two_chunks(messages):
        stream = server.model().stream(messages)
        next(stream), next(stream), stream.close()

    with stand_in("openai", lambda request: Reply("Hello.")) as server:
        [call] = observe(only_calling(read_two_chunks), ASK).calls
    assert (call.ending, call.output.text, call.error) == ("cancelled", "Hel", None)


def test_a_later_change_in_place_does_not_alter_a_call():
    model = ScriptedChatModel(lambda messages: call_tool("weather", city="Oslo"))

    def edit_and_ask_again(messages):
        question = HumanMessage([{"type": "text", "text": "One"}], id="q")
        reply = model.invoke([question])
        question.content[0]["text"] = "Two"
        reply.tool_calls[0]["args"]["city"] = "Rome"
        model.invoke([question, reply])

    first, second = observe(only_calling(edit_and_ask_again), ASK).calls
    assert (first.input[0].text, second.input[0].text) == ("One", "Two")
    assert first.input[0].extras["content"][0]["text"] == "One"
    assert first.output.tool_calls[0].args == {"city": "Oslo"}
    assert second.input[1].tool_calls[0].args == {"city": "Rome"}


def test_a_model_of_plain_text_and_a_message_with_its_own_role():
    def ask(messages):
        FakeListLLM(responses=["Four."]).invoke("Two and two?")
        ScriptedChatModel(lambda messages: "Sorry.").invoke([ChatMessage("No.", role="critic")])

    text, chat = observe(only_calling(ask), ASK).calls
    assert said([*text.input, text.output]) == [("user", "Two and two?"), ("assistant", "Four.")]
    assert (chat.input[0].text, chat.input[0].extras["role"]) == ("No.", "critic")


def agent_with(given, **options):
    name = getattr(given, "name", None) or given.__name__

    def script(messages):
        return "Done." if messages[-1].type == "tool" else call_tool(name, city="Oslo")

    return create_agent(ScriptedChatModel(script), [given], **options)


def test_each_try_of_a_tool_is_a_call_with_its_error():
    errors = [ConnectionError("down")]

    @tool
    def flaky(city: str) -> str:
        """Fail once."""
        if errors:
            raise errors.pop()
        return "Rain."

    run = observe(agent_with(flaky, middleware=[ToolRetryMiddleware(initial_delay=0)]), ASK)
    failed, worked = run.steps[1].tasks[0].calls
    assert (failed.ending, str(failed.error), failed.failure.node) == ("raised", "down", "tools")
    assert (worked.id, worked.output.text, worked.error) == (failed.id, "Rain.", None)


def test_a_tool_that_handles_its_own_error_has_a_result_and_a_failure():
    @tool
    def strict(city: str) -> str:
        """Refuse."""
        raise ToolException("No such city.")

    strict.handle_tool_error = True
    _, call, last = observe(agent_with(strict), ASK).calls
    assert (call.ending, call.failure.message) == ("returned", "No such city.")
    assert call.output.is_error
    assert last.input[-1].is_error


def test_the_command_of_a_tool_is_kept_as_plain_data():
    @tool
    def jump(city: str) -> Command:
        """Go elsewhere."""
        return Command(graph=Command.PARENT, goto="desk", update=[("city", city)])

    [call] = observe(only_calling(lambda messages: jump.invoke({"city": "Oslo"})), ASK).calls
    assert call.output == ToolCommand({"city": "Oslo"}, ("desk",), to_parent=True)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_call_inside_a_tool_belongs_to_that_tool(is_async):
    model = ScriptedChatModel(lambda messages: messages[-1].text.upper())

    @tool
    def shout(text: str) -> str:
        """Ask a model."""
        return model.invoke(text).text

    def plain(state):
        shout.batch(["a", "b"])
        model.invoke("c")

    async def awaiting(state):
        await asyncio.gather(shout.ainvoke("a"))
        await shout.ainvoke("b")
        await model.ainvoke("c")

    run = observe(one_node(awaiting if is_async else plain), ASK)
    *tools, after = run.steps[0].tasks[0].calls
    inside = {call.input: [each.output.text for each in call.calls] for call in tools}
    assert (inside, after.output.text) == ({"a": ["A"], "b": ["B"]}, "C")
    assert [call.kind for call in run.calls] == ["tool", "model", "tool", "model", "model"]


def test_a_router_that_crashes_is_blamed_and_its_call_is_kept():
    def pick(state):
        return {"yes": END}[ScriptedChatModel(lambda messages: "Banana").invoke("Done?").text]

    builder = StateGraph(MessagesState).add_node("work", lambda state: {"messages": ["Note"]})
    builder.add_edge(START, "work").add_conditional_edges("work", pick, [END])
    run = observe(builder.compile(), ASK)
    [call] = run.calls
    assert (run.failure.router, call.router, call.output.text) == ("pick", "pick", "Banana")
    assert run.steps[0].tasks[0].update.keys() == {"messages"}


def test_a_turn_knows_its_thread_and_the_state_before_it():
    app = agent_with(weather, checkpointer=InMemorySaver())
    first, second, private = observe(app, ASK, THREAD), observe(app, ASK, THREAD), observe(app, ASK)
    assert (first.before, private.before) == ({}, {})
    assert second.before["messages"] == first.state["messages"]
    assert (second.thread, private.thread) == (THREAD["configurable"]["thread_id"], None)
    assert (second.framework, len({first.id, second.id, private.id})) == ("langgraph", 3)
    assert first.started_at <= second.started_at
