"""Small LangGraph agents, and `Seen`: the findings of a run, live and from its thread."""

from contextlib import suppress

from langchain.messages import AIMessage, HumanMessage, ToolMessage
from langchain.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from kit import diagnose, observe, read_thread
from kit.examples.chat_model import ScriptedChatModel
from tests.diagnosis.in_chinese import assert_same_in_chinese

THREAD = {"configurable": {"thread_id": "1"}}


@tool
def weather(city: str) -> str:
    """Give the forecast."""
    return f"Rain in {city}"


@tool
def radar(city: str) -> str:
    """Fail, as a service does that is down."""
    raise ConnectionError("no signal")


def chain(schema=MessagesState, /, **nodes):
    """A builder whose nodes run in the order given."""
    builder = StateGraph(schema).add_sequence(list(nodes.items()))
    return builder.add_edge(START, next(iter(nodes))).add_edge(list(nodes)[-1], END)


def agent(model, tools, schema=MessagesState):
    """A builder with the usual loop. `tools` is a node, or a list of tools."""
    tools = ToolNode(tools) if isinstance(tools, list) else tools
    builder = StateGraph(schema).add_node("model", model).add_node("tools", tools)
    builder.add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", tools_condition, ["tools", END])


def script(*replies):
    """A model that gives these replies in order, and then "Done.". It refuses no history."""
    left = iter(replies)
    return ScriptedChatModel(lambda messages: next(left, "Done."), strict=False)


def speaks(*replies, sees=lambda messages: messages):
    model = script(*replies)
    return lambda state: {"messages": [model.invoke(sees(state["messages"]))]}


def asks(*names, id=None, city="Oslo"):
    return AIMessage("", tool_calls=[{"name": n, "args": {"city": city}, "id": id} for n in names])


def says(text):
    return {"messages": [HumanMessage(text)]}


def exchange():
    """A question, a call, its result and the reply."""
    result = ToolMessage("Rain", tool_call_id="call_a")
    return [HumanMessage("Oslo?"), asks("weather", id="call_a"), result, AIMessage("Rain.")]


class Seen:
    """Runs each input as a turn of one thread. The last turn is observed, and gets the answers."""

    def __init__(self, builder, *inputs, answers=(), max_steps=None, **options):
        self.app = builder.compile(checkpointer=InMemorySaver(), **options)
        *earlier, last = inputs or [says("Oslo?")]
        for input in earlier:
            with suppress(ConnectionError):
                self.app.invoke(input, THREAD)
        self.run = observe(self.app, last, THREAD, max_steps=max_steps)
        for answer in answers:
            self.run = self.run.resume(answer)

    @property
    def live(self):
        return ids_in(self.run)

    @property
    def stored(self):
        return ids_in(read_thread(self.app, THREAD)[-1])

    @property
    def message(self):
        return diagnose(self.run, notices=True)[0].message


def ids_in(run):
    assert_same_in_chinese(run)
    return [f"{each.id} at {each.place}" for each in diagnose(run, notices=True)]
