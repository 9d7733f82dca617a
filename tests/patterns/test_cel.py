import subprocess
import sys

import pytest

from kit.patterns import Condition, Loop, Router, Workflow


def grow(step_input):
    return (step_input.previous_step_content or "") + "字"


def other(step_input):
    return "other"


def judged(expression, given="urgent 审批"):
    gives_up = Loop(name="tries", steps=[grow], end_condition="false", max_iterations=1)
    return Workflow(steps=[gives_up, Condition(evaluator=expression, steps=[other])]).run(given)


@pytest.mark.parametrize(
    ("expression", "holds"),
    [
        ('input.contains("审批")', True),
        ('input.startsWith("calm")', False),
        ("size(previous_step_content) == 1", True),
        ('previous_step_outputs.grow == "字" && !has(previous_step_outputs.other)', True),
        ('["calm", "urgent"].exists(word, input.contains(word))', True),
        ('"tries" in loops_at_limit', True),
        ("type(input) == string", True),
        ('"grow" in previous_step_outputs && !(input in ["urgent"])', True),
        ('"审" in input', True),
    ],
)
def test_an_evaluator_reads_the_step_input(expression, holds):
    run = judged(expression)
    assert (run.outcome, "other" in run.trace) == ("finished", holds)


def test_structured_content_arrives_as_json_text():
    assert "other" in judged("""input == '{"n":1}'""", given={"n": 1}).trace


@pytest.mark.parametrize(
    ("expression", "content"),
    [
        ("size(last_step_content) == 2", "字字"),
        ('step_outputs.grow == "字"', "字"),
        ("current_iteration == max_iterations - 1", "字字"),
    ],
)
def test_an_end_condition_reads_the_round(expression, content):
    loop = Loop(steps=[grow], end_condition=expression, forward_iteration_output=True)
    assert Workflow(steps=[loop]).run("x").state["content"] == content


@pytest.mark.parametrize(
    ("expression", "content"),
    [('input == "x" ? "other" : "grow"', "other"), ('[step_choices[1], "grow"]', "other字")],
)
def test_a_selector_names_its_choices(expression, content):
    router = Router(selector=expression, choices=[grow, other])
    assert Workflow(steps=[router]).run("x").state["content"] == content


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ('true || inptu == "x"', "has no variable 'inptu'. Did you mean 'input'?"),
        ('input.contians("x")', "has no function 'contians'. Did you mean 'contains'?"),
        ("len(input) > 3", "has no function 'len'. Choose from 'size'"),
        ("true and false", "is not valid CEL: it goes wrong near column 6. CEL writes &&"),
        ("", "is not valid CEL"),
        ('"urgent" in input', "uses `in` on a text, but `in` searches only lists and maps. Use co"),
        ('!("urgent" in previous_step_content) || true', "Use contains"),
        ('["calm", "urgent"].exists(word, word in input)', "Use contains"),
    ],
)
def test_a_typo_is_refused_when_the_block_is_built(expression, words):
    with pytest.raises(ValueError) as refusal:
        Condition(evaluator=expression, steps=[other])
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("size(input)", "gave 9, but it must give True or False"),
        ('previous_step_outputs.gorw == "x"', "failed: no such member in mapping: 'gorw'"),
        ('"urgent" in previous_step_outputs.grow', "Use contains"),
        ("input > 3", "All content reaches it as text"),
    ],
)
def test_what_only_a_run_can_show_fails_the_run(expression, words):
    run = judged(expression)
    assert (run.outcome, run.trace[-1]) == ("failed", "condition")
    assert words in str(run.error)


def test_in_on_a_text_is_refused_in_a_selector_and_an_end_condition():
    with pytest.raises(ValueError, match="Use contains"):
        Router(selector='"ai" in input ? "grow" : "other"', choices=[grow, other])
    with pytest.raises(ValueError, match="Use contains"):
        Loop(steps=[grow], end_condition='"done" in last_step_content')


def test_cel_is_not_loaded_until_it_is_used():
    code = "import sys, kit.patterns; sys.exit('celpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
