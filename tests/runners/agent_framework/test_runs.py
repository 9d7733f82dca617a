import asyncio

import agent_framework
import pytest
from agent_framework import Agent, Case, Content, Default, WorkflowExecutor, tool
from packaging.version import Version
from typer.testing import CliRunner

from kit import compare, diagnose, draw, explore, load_run, observe, read_thread, rerun, survey
from kit.cli import app
from kit.diagnosis.reasons import reasons
from kit.examples.chat_client import ScriptedChatClient, scripted_agent
from kit.runners.agent_framework import internals
from kit.runners.observe import runner_for
from kit.runners.runner import Settings, UnsupportedVersion
from tests.runners.agent_framework.workflows import (
    Asker,
    chain,
    codes,
    diamond,
    last,
    plain_run,
    relay,
    starting,
    step,
)


def outputs(run):
    return run.state["outputs"]


def weather_agent(function, **options):
    def script(messages):
        if messages[-1].role == "tool":
            return f"It is {messages[-1].contents[0].result}."
        return Content.from_function_call("c1", "weather", arguments='{"city": "Oslo"}')

    tools = [tool(function, name="weather", **options)]
    return Agent(ScriptedChatClient(script), name="guide", instructions="Be brief.", tools=tools)


def sunny(city: str) -> str:
    return f"sunny in {city}"


def test_the_calls_of_an_agent_are_recorded_as_chat():
    run = observe(chain(weather_agent(sunny)), "Weather?")
    asked, used, answered = run.calls
    assert [(each.role, each.text) for each in asked.input] == [
        ("system", "Be brief."),
        ("user", "Weather?"),
    ]
    assert [each.name for each in asked.tools] == ["weather"]
    assert asked.output.tool_calls[0].args == used.input == {"city": "Oslo"}
    assert used.output.text == answered.input[-1].text == "sunny in Oslo"
    assert [each.text for each in outputs(run)] == ["It is sunny in Oslo."]


def test_a_tool_that_raises_is_a_notice():
    def broken(city: str) -> str:
        raise OSError("no line")

    run = observe(chain(weather_agent(broken)), "Weather?")
    assert [each.code for each in diagnose(run, notices=True)] == ["error_caught"]


def test_a_streamed_reply_is_recorded():
    async def stream(text, ctx):
        pieces = scripted_agent("writer", "A draft.").run(text, stream=True)
        await ctx.yield_output("".join([piece.text async for piece in pieces]))

    [call] = observe(chain(step("write", stream)), "Write.").calls
    assert (call.ending, call.output.text) == ("returned", "A draft.")


def test_a_tool_is_approved_or_refused_with_a_bool():
    paused = observe(chain(weather_agent(sunny, approval_mode="always_require")), "Weather?")
    assert paused.question == {"tool": "weather", "arguments": {"city": "Oslo"}}
    tools = [[c.name for c in paused.resume(a).calls if c.kind == "tool"] for a in (True, False)]
    assert tools == [["weather"], []]


def test_other_branches_go_on_while_a_request_is_open():
    paused = observe(diamond(a=Asker("a"), b=Asker("b")), 1)
    assert (paused.outcome, paused.question, codes(paused)) == ("paused", "a 1?", [])
    second = paused.resume(5)
    assert second.question == "b 1?"
    other = paused.resume(7).resume(8)
    done = second.resume(6)
    assert (outputs(done), outputs(other)) == (["join got [5, 6]"], ["join got [7, 8]"])
    assert done.trace == ["start", "a", "b", "a", "b", "join"]
    assert [(each.step, each.answer) for each in done.pauses] == [(2, 5), (2, 6)]
    assert (codes(done), paused.trace, paused.question) == ([], ["start", "a", "b"], "a 1?")


def test_an_answer_of_the_wrong_type_is_refused_and_the_request_stays_open():
    asker = Asker()
    paused = observe(chain(asker, last("end")), 1)
    with pytest.raises(ValueError, match="type mismatch"):
        paused.resume("five")
    assert outputs(paused.resume(5)) == ["end got 5"]
    assert outputs(paused.resume(6)) == ["end got 6"]
    assert asker.seen == [1, 5]


def test_a_sub_workflow_goes_on_after_its_request(tmp_path):
    inner = WorkflowExecutor(chain(Asker(), last("done")), "inner", propagate_request=True)
    done = observe(chain(inner, last("end")), 1).resume(2)
    assert (outputs(done), codes(done)) == (["end got done got 2"], [])
    assert [task.inner.trace for task in done.tasks if task.inner] == [["ask", "ask", "done"]]
    done.save(tmp_path / "run.json")
    assert compare(done, load_run(tmp_path / "run.json")).same


def test_a_workflow_that_an_executor_runs_is_a_call():
    async def call(n, ctx):
        await ctx.yield_output((await chain(relay("lost")).run(n)).get_outputs())

    [finding] = diagnose(observe(chain(step("caller", call)), 1))
    assert finding.place == "caller/lost"


def test_an_error_belongs_to_the_executor_or_the_condition_that_raised_it():
    failed = observe(chain(relay("a"), relay("b", lambda n: 1 / 0), last("c")), 1)
    assert (failed.outcome, failed.failure.node, failed.failure.router) == ("failed", "b", None)
    builder = starting(start := relay("start"))
    failed = observe(builder.add_edge(start, last("end"), condition=lambda n: n.size).build(), 1)
    assert (failed.failure.node, failed.failure.router) == ("start", "condition")
    failed = observe(diamond(lambda n, ids: ["c"]), 1)
    assert (failed.failure.router, codes(failed)) == ("selection_func", [])


@pytest.mark.skipif(
    Version(agent_framework.__version__) < Version("1.26"), reason="an older switch refuses this"
)
def test_two_cases_with_one_target_are_told_apart():
    async def is_big(n):
        return n > 9

    start, odd = relay("start"), last("odd")
    cases = [Case(is_big, odd), Case(lambda n: n < 0, odd), Default(last("usual"))]
    workflow = starting(start).add_switch_case_edge_group(start, cases).build()
    taken = [[edge.label for edge in observe(workflow, n).steps[0].edges] for n in (10, -1, 1)]
    assert taken == [["Case 1: is_big"], ["Case 2: condition"], ["Default"]]
    [reason] = reasons(observe(workflow, 10), 1)
    assert [held for _, held in reason.conditions] == [True, None]


def test_the_shared_state_is_in_the_record():
    async def count(n, ctx):
        ctx.set_state("runs", ctx.get_state("runs", 0) + 1)
        ctx.set_state("outputs", n)

    workflow = chain(step("count", count))
    observe(workflow, 1)
    run = observe(workflow, 2)
    assert run.state == {"input": 2, "outputs": [], "runs": 2, "outputs (state)": 2}
    assert (run.before["runs"], [*run.replay()][-1]) == (1, run.state)


def test_a_run_that_does_not_write_back_leaves_the_workflow_as_it_was():
    def private(workflow, *inputs):
        return [runner_for(workflow, Settings(), "test").run(each) for each in inputs]

    workflow = diamond(lambda n, ids: [ids[n]])
    assert [codes(run) for run in private(workflow, 0, 1)] == [["fan_in_never_fired"]] * 2
    assert plain_run(workflow, 1)[1] == []
    first, second = private(chain(scripted_agent("writer", "A draft.")), "One.", "Two.")
    assert len(first.calls[0].input) == len(second.calls[0].input) == 1
    [paused] = private(chain(asker := Asker(), last("end")), 1)
    assert (outputs(paused.resume(2)), asker.seen) == (["end got 2"], [])


def test_an_explorer_saves_no_checkpoint():
    storage = agent_framework.InMemoryCheckpointStorage()
    workflow = chain(relay("a"), last("b"), name="saved", checkpoint_storage=storage)
    assert outputs(explore(workflow, 1, cheap=True).run) == ["b got 1"]
    assert asyncio.run(storage.list_checkpoints(workflow_name="saved")) == []
    observe(workflow, 1)
    assert asyncio.run(storage.list_checkpoints(workflow_name="saved")) != []


@pytest.mark.parametrize("name", ["builder", "workflow", "make"])
def test_the_command_finds_a_default_that_hides_a_case(name, tmp_path, monkeypatch):
    source = """
from tests.runners.agent_framework.workflows import last, relay, starting
from agent_framework import Case, Default
cases = [Default(last("a")), Case(bool, last("b"))]
builder = starting(start := relay("start")).add_switch_case_edge_group(start, cases)
workflow, make = builder.build(), lambda: builder.build()
"""
    (tmp_path / "flow.py").write_text(source, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["diagnose", f"flow.py:{name}"])
    assert (result.exit_code, "default_hides_case" in result.output) == (1, True)


def test_runs_can_be_surveyed():
    found = survey([observe(diamond(lambda n, ids: ["a"]), n) for n in (1, 2)])
    assert (found.edges["start", "a"], ("start", "b") in found.never_taken) == (2, True)


def test_a_lower_limit_does_not_block_the_next_run():
    workflow = chain(relay("a"), relay("b"), last("c"))
    stopped = observe(workflow, 1, max_steps=2)
    assert (stopped.outcome, stopped.pending) == ("step_limit", ("c",))
    assert plain_run(workflow, 1)[1] == ["c got 1"]


def test_the_classes_are_as_before_and_a_run_beside_it_is_not_recorded():
    before = dict(vars(agent_framework.Workflow))

    async def beside(n, ctx):
        events = chain(relay("x"), last("y")).run(n, stream=True)
        await ctx.yield_output([each.data async for each in events if each.type == "output"])

    run = observe(chain(step("a", beside)), 1)
    assert (run.trace, outputs(run), codes(run)) == (["a"], [["y got 1"]], [])
    assert dict(vars(agent_framework.Workflow)) == before


def test_it_works_inside_a_running_loop():
    async def cell():
        return observe(diamond(), 1)

    assert outputs(asyncio.run(cell())) == ["join got [1, 1]"]


def test_the_keys_of_clients_and_of_the_config_are_not_saved(tmp_path):
    client = ScriptedChatClient(lambda messages: "Bad keys: kq81hf62ma05 and zp40dk17xw93")
    client.api_key = "kq81hf62ma05"
    config = {"function_invocation_kwargs": {"password": "zp40dk17xw93"}}
    observe(chain(Agent(client, name="a")), "Hello", config).save(tmp_path / "run.json")
    assert "Bad keys: [secret] and [secret]" in (text := (tmp_path / "run.json").read_text("utf-8"))
    assert "kq81" not in text


def test_compare_sees_a_message_that_differs():
    one, other = (chain(relay("a", lambda n, by=by: n + by), last("b")) for by in (1, 2))
    assert compare(observe(one, 1), observe(other, 1)).step == 1


def test_the_picture_has_the_frameworks_words():
    inner = WorkflowExecutor(diamond(), "inner", allow_direct_output=True)
    picture = draw(observe(chain(inner), 1))
    for word in [">input<", ">output<", ">fan-in<", ">targets[1]<", ">sub-workflow: inner<"]:
        assert word in picture.svg


def test_an_input_that_is_one_value_has_a_control():
    session = explore(diamond(), 3, cheap=True).session
    session.inputs.controls["input"].value = 4
    assert outputs(session.current.run) == ["join got [4, 4]"]


def test_what_is_not_offered_is_refused_in_one_sentence():
    workflow = chain(last("a", int))
    run = observe(workflow, 1)
    for refused in (
        lambda: run.fork(0, {}),
        lambda: rerun(workflow, run),
        lambda: read_thread(workflow, {}),
        lambda: explore(workflow, 1, show="fork"),
        lambda: observe(workflow, 1, {"thread_id": 1}),
    ):
        with pytest.raises(TypeError, match=r"^[^.]*Agent Framework[^.]*\.$"):
            refused()
    with pytest.raises(ValueError, match="Give it an input of the type int"):
        observe(workflow, "one")
    with pytest.raises(TypeError, match=r"build\(\)"):
        draw(starting(last("a")))


@pytest.mark.parametrize(
    ("place", "name"),
    [(place, name) for place, names in internals.PRIVATE_NAMES.items() for name in names],
)
def test_each_private_name_is_there(place, name):
    assert internals._has(place, name)


def test_a_version_without_a_private_name_draws_nothing(monkeypatch):
    monkeypatch.delattr(agent_framework.Executor, "_find_handler")
    internals.require_private_names.cache_clear()
    with pytest.raises(UnsupportedVersion, match=r"has no Executor\._find_handler"):
        draw(chain(last("a")))
