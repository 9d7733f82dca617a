import subprocess
import sys
from importlib import metadata
from pkgutil import resolve_name

import pytest
from typer.testing import CliRunner

from kit import compare, diagnose, draw, explore, load_run, observe, read_thread, rerun, survey
from kit.cli import app
from kit.diagnosis.reasons import reasons, why_not
from kit.runners.runner import UnsupportedVersion
from tests.runners.agno_workflows.building import (
    Condition,
    Loop,
    Parallel,
    Router,
    Step,
    Steps,
    Workflow,
    agent,
    broken,
    flow,
    ids,
    reader,
    scripted_agent,
    step,
    stopper,
    stored,
)

# isort: split
from kit.runners.agno import internals, watch


def triage():
    is_bug = Condition(
        name="is_bug",
        evaluator='input.contains("bug")',
        steps=[step("tech")],
        else_steps=[step("general")],
    )
    return flow(is_bug, reader("reply"))


def test_the_picture_has_agnos_blocks_and_words():
    inner = Step("inner", workflow=flow(step("x")))
    again = Loop(name="again", steps=[inner], end_condition="all_success", max_iterations=4)
    svg = draw(flow(Parallel(step("a"), step("b"), name="both"), again, *triage().steps)).svg
    words = ["Parallel: both", "Loop: again", "Condition: is_bug", "Workflow: inner"]
    for each in [*words, "end_condition", "max_iterations=4", "False: else_steps"]:
        assert f">{each}<" in svg


def test_why_and_why_not():
    run = observe(triage(), "a bill")
    said = "The evaluator of is_bug gave False when input was 'a bill'. So its steps were skipped."
    assert [each.sentence for each in reasons(run, 1)] == [said]
    assert reasons(run, 1)[0].source == ['input.contains("bug")']
    assert why_not(run, "tech").sentence == f"tech did not run. In step 1: {said}"

    run = observe(flow(Steps(steps=[broken(), step("a")]), stopper(), step("b")), "go")
    assert why_not(run, "a").sentence == (
        "a did not run, because broken failed in step 2, and the rest of its block was skipped. "
        "ZeroDivisionError: division by zero."
    )
    assert "stop=True" in why_not(run, "b").sentence


def test_the_workflow_is_left_as_it_was():
    def double(step_input):
        return step_input.input * 2

    block = Condition(name="it", evaluator=True, steps=[double, broken()])
    workflow = flow(block, double)
    watched = [workflow, block, block.steps[1]]
    before = [dict(vars(each)) for each in watched]
    assert observe(workflow, "a").trace == ["it", "double", "broken", "double (2)"]
    assert [vars(each) for each in watched] == before
    assert workflow.steps == [block, double]


def test_each_attempt_is_recorded():
    errors = [OSError("second"), OSError("first")]

    def fetch(step_input):
        if errors:
            raise errors.pop()
        yield "page"

    run = observe(flow(Step("fetch", executor=fetch)), "go")
    failures = [each.failure and each.failure.message for each in run.steps[0].tasks[0].attempts]
    assert (failures, run.state["output"], ids(run)) == (["first", "second", None], "page", [])


def test_a_failure_that_ends_the_run():
    run = observe(flow(Loop(steps=[broken()]), step("a")), "go")
    assert (run.outcome, run.failure.node) == ("failed", "broken")
    assert isinstance(run.error, ZeroDivisionError)


@pytest.mark.parametrize("config", [{}, {"arun": True}])
def test_an_agents_calls(config):
    def weather(city: str) -> str:
        """Tell the weather."""
        return f"Rain in {city}"

    def reply(text):
        return ("weather", {"city": "Oslo"}) if text == "go" else f"{text}."

    asker = agent("ask", reply, tools=[weather], instructions="Be brief.")
    first, tool, last = observe(flow(asker), "go", config).calls
    assert [each.role for each in first.input] == ["system", "user"]
    assert [each.name for each in first.tools] == ["weather"]
    assert (
        first.output.tool_calls[0][:2] == (tool.name, tool.input) == ("weather", {"city": "Oslo"})
    )
    assert (last.input[-1].role, last.output.text) == ("tool", "Rain in Oslo.")


def test_a_tools_error_is_a_notice():
    def weather() -> str:
        raise OSError("down")

    asker = agent("ask", lambda text: ("weather", {}) if text == "go" else "Hm", tools=[weather])
    assert ids(observe(flow(asker), "go")) == [("error_caught.tool", "ask", "notice")]


def test_an_agent_that_a_function_streams():
    helper = scripted_agent("helper", "Hello")
    run = observe(flow(step("a", lambda given: list(helper.run("Hi", stream=True)))), "go")
    assert [(call.node, call.output.text) for call in run.calls] == [("a", "Hello")]


def test_an_async_step_makes_it_use_arun():
    async def fetch(step_input):
        return "page"

    assert observe(flow(Steps(steps=[fetch])), "go").state["output"] == "page"


def test_a_parallel_needs_no_threads(monkeypatch):
    monkeypatch.setattr(watch, "HAS_THREADS", False)
    monkeypatch.setattr("agno.workflow.parallel.ThreadPoolExecutor", None)
    run = observe(flow(Parallel(step("a"), agent("b", "Hi"), name="both")), "go")
    assert (run.trace, ids(run)) == (["both", "a", "b", "both (join)"], [])


def test_an_inner_workflow_has_its_own_run():
    run = observe(flow(step("a"), Step("inner", workflow=flow(broken(), step("b")))), "go")
    assert run.steps[1].tasks[0].inner.trace == ["broken", "b"]
    assert [each.place for each in diagnose(run)] == ["inner/broken"]


def test_a_workflow_that_is_one_function():
    def everything(workflow, execution_input):
        return scripted_agent("a", "Hi").run(execution_input.input).content

    run = observe(Workflow(steps=everything, telemetry=False), "go")
    assert (run.trace, run.state["output"], len(run.calls)) == (["everything"], "Hi", 1)


def test_a_choice_that_is_a_list_or_a_step_inside_one():
    first, second = step("a"), step("b")
    for picked in (lambda given, step_choices: step_choices[0], lambda given: [first, second]):
        run = observe(flow(Router(name="it", selector=picked, choices=[[first, second]])), "go")
        assert (run.trace[-2:], ids(run)) == (["a", "b"], [])


def counting():
    def count(step_input, run_context):
        run_context.session_state["runs"] += 1
        return run_context.session_state["runs"]

    return stored(count, session_state={"runs": 0})


def test_observe_continues_the_session_and_an_explorer_does_not_write_to_it():
    workflow = counting()
    assert [observe(workflow, "go").state["output"] for _ in range(2)] == ["1", "2"]
    explorer = explore(workflow, "go", cheap=True)
    explorer.session.inputs.controls["input"].value = "again"
    assert explorer.run.state == {
        "input": "again",
        "count": "3",
        "output": "3",
        "session_state": {"runs": 3},
    }
    assert workflow.get_session_state() == {"runs": 2}


def test_an_explorer_does_not_write_to_the_database_of_an_inner_workflow():
    inner = stored(step("a"))
    explore(flow(Step("inner", workflow=inner)), "go", cheap=True)
    assert inner.db.get_sessions(session_type="workflow") == []
    observe(flow(Step("inner", workflow=inner)), "go")
    assert len(inner.db.get_sessions(session_type="workflow")) == 1


def test_the_input_stands_beside_a_builders_parameters():
    def build(loud: bool = False):
        return flow(step("say", lambda given: given.input.upper() if loud else given.input))

    explorer = explore(build, {"input": "hi", "loud": True}, cheap=True)
    assert explorer.run.state["output"] == "HI"
    assert explore(build, {"topic": "a"}, cheap=True).run.state["input"] == {"topic": "a"}


def test_a_step_limit_stops_the_run():
    run = observe(flow(step("a"), step("b"), step("c")), "go", max_steps=1)
    assert (run.outcome, run.trace, run.pending) == ("step_limit", ["a"], ("b",))


def test_a_saved_run_holds_no_key(tmp_path):
    key, token = "plain-words-as-a-key", "another-private-text"
    writer = agent("a", OSError(f"Wrong key {key}"))
    writer.agent.model.api_key = key
    echo = step("b", lambda step_input: step_input.additional_data["token"])
    run = observe(flow(writer, echo), "go", {"additional_data": {"token": token}})
    run.save(tmp_path / "run.json")
    saved = (tmp_path / "run.json").read_text(encoding="utf-8")
    assert key not in saved and token not in saved and "[secret]" in saved
    assert ids(load_run(tmp_path / "run.json")) == ids(run)


def test_the_workflow_sends_no_telemetry(monkeypatch):
    sent = []
    monkeypatch.delenv("AGNO_TELEMETRY")
    monkeypatch.setattr(Workflow, "_log_workflow_telemetry", lambda *a, **k: sent.append(k))
    observe(Workflow(steps=[step("a")]), "go")
    assert sent == []


def test_compare_finds_the_decision():
    assert compare(observe(triage(), "bug"), observe(triage(), "bug")).same
    runs = [
        observe(flow(Condition(evaluator=answer, steps=[step("a")])), "go")
        for answer in (True, False)
    ]
    assert str(compare(*runs).step) == "1"


def test_a_survey_counts_the_edges_of_runs():
    counts = survey([observe(triage(), text) for text in ("bug", "a bug")])
    assert counts.edges["is_bug", "tech"] == 2
    assert ("is_bug", "general") in counts.never_taken


def test_what_is_refused():
    workflow = triage()
    run = observe(workflow, "bug")
    with pytest.raises(TypeError, match="A run of Agno cannot be forked"):
        run.fork(1, {})
    with pytest.raises(TypeError, match="A run of Agno cannot be rerun"):
        rerun(workflow, run)
    with pytest.raises(TypeError, match="this is a graph of Agno"):
        read_thread(workflow, {})
    with pytest.raises(TypeError, match="its config may hold only 'arun' and"):
        observe(workflow, "bug", {"recursion_limit": 3})


def test_an_input_that_breaks_the_schema_is_refused():
    from pydantic import BaseModel

    class Order(BaseModel):
        amount: int

    with pytest.raises(ValueError, match="Agno refused to run"):
        observe(flow(step("a"), input_schema=Order), {"amount": "many"})


def test_kit_diagnose_reads_a_workflow(tmp_path):
    source = (
        "from agno.workflow import Condition, Workflow\n"
        "flow = Workflow(steps=[Condition(evaluator='\"a\" in input', steps=[print])])\n"
    )
    (tmp_path / "agno_app.py").write_text(source, encoding="utf-8")
    result = CliRunner().invoke(app, ["diagnose", f"{tmp_path / 'agno_app.py'}:flow"])
    assert (result.exit_code, "cel_mistake" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("place", "name"),
    [(place, name) for place, names in internals.PRIVATE_NAMES.items() for name in names],
)
def test_without_a_private_name_nothing_is_drawn(place, name, monkeypatch):
    workflow = triage()
    internals.require_private_names()
    monkeypatch.delattr(resolve_name(place), "execute" if name == "retry_count" else name)
    internals.require_private_names.cache_clear()
    with pytest.raises(UnsupportedVersion, match=f"Agno {metadata.version('agno')}.*{name}"):
        draw(workflow)


@pytest.mark.slow
def test_the_kit_does_not_import_agno():
    code = "import sys, kit, kit.api, kit.cli; sys.exit('agno' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
