import pytest

from kit.grading.grader import grade, grade_file
from tests.grading.courses import RIGHT, small_exercise


def test_a_wrong_answer_shows_the_simplest_input_and_both_results(doubling):
    assert grade(doubling, "double = lambda n: 2").message == (
        "Not yet: small\n"
        "Double it.\n"
        "  Input:           <lambda>(2)\n"
        "  Expected result: 4\n"
        "  Your result:     2"
    )


def test_a_syntax_error_has_its_line(doubling):
    verdict = grade(doubling, "x = 1\ndef double(n)\n    return n")
    assert (verdict.verdict, verdict.safe_to_run) == ("failed", False)
    assert verdict.message.splitlines()[1:] == [
        "Your code has a syntax error, so none of it ran.",
        "  line 2: def double(n)",
        "                       ^",
        "  SyntaxError: expected ':'",
    ]


def test_an_exception_shows_only_the_learners_lines(doubling):
    source = "import json\ndef read():\n    return json.loads('')\ndef double(n):\n    read()"
    verdict = grade(doubling, source)
    assert verdict.cause == "Your code raised `JSONDecodeError`."
    assert verdict.evidence.error.splitlines() == [
        "line 5, in double: read()",
        "line 3, in read: return json.loads('')",
        "json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)",
    ]


@pytest.mark.parametrize(
    ("source", "words", "safe_to_run"),
    [
        ("pass", "must define `double`", True),
        ("double = 2", "`double` must be a function, not `int`", True),
        ("double = from_another_cell", "cannot see other cells", False),
        (f"{RIGHT}%hint small", "Move it to another cell", False),
        (f"{RIGHT}import sys; sys.exit(0)", "exits Python", False),
        ("def double(n): raise SystemExit", "exits Python", True),
        (f"{RIGHT}import os; print('Passed', flush=True); os._exit(0)", "Python stopped", False),
        (f"{RIGHT}try: input()\nexcept Exception: pass", "line 3: try: input()", False),
        (f"{RIGHT}raise KeyboardInterrupt", "raised `KeyboardInterrupt`", False),
        ("def double(n): return double(n)", "raised `RecursionError`", True),
        ("raise ValueError('\\ud800' + 'x' * 10**5)", "ValueError: \\ud800xxx", False),
    ],
)
def test_a_bad_answer_fails_in_plain_words(doubling, source, words, safe_to_run):
    verdict = grade(doubling, source)
    assert (verdict.verdict, verdict.safe_to_run) == ("failed", safe_to_run)
    assert words in verdict.message
    assert len(verdict.message.encode()) < 1200


def test_printing_is_kept_apart_and_only_for_the_failing_input(doubling):
    quiet = grade(doubling, "def double(n):\n    return 2")
    noisy = grade(doubling, "print('top')\ndef double(n):\n    print('数', n)\n    return 2")
    assert noisy.message == quiet.message
    assert noisy.printed == "数 2"


def test_an_answer_runs_as_a_cell_does(doubling):
    source = (
        "from __future__ import annotations\n"
        "import inspect, sys, typing\n"
        "class A: b: B\n"
        "class B: pass\n"
        "assert typing.get_type_hints(A) == {'b': B}\n"
        "display(A)\n"
        f"{RIGHT}"
        "assert 'n + n' in inspect.getsource(double)\n"
        "sys.stdout.close()\n"
    )
    assert grade(doubling, source).verdict == "passed"


def test_the_starter_is_not_attempted_whatever_its_comments(tmp_path):
    exercise = small_exercise(tmp_path, starter="# Fix it.\ndef double(n):\n    return n\n")
    verdict = grade(exercise, "def double(n):  \r\n\r\n    # Hm.\r\n    return n")
    assert (verdict.verdict, verdict.safe_to_run) == ("not_attempted", True)


def test_a_starter_that_is_right_is_not_hidden(tmp_path):
    assert grade(small_exercise(tmp_path, starter=RIGHT), RIGHT).verdict == "passed"


@pytest.mark.parametrize("checks", ["def check(answer): {}['oops']", "import oops"])
def test_broken_checks_do_not_blame_the_learner(tmp_path, checks):
    verdict = grade(small_exercise(tmp_path, checks=checks), RIGHT)
    assert verdict.verdict == "could_not_grade"
    assert "The checks themselves raised an error" in verdict.cause
    assert "'oops'" in verdict.message


def test_a_byte_order_mark_and_crlf_change_nothing(doubling, tmp_path):
    source = "# coding: gbk\ndef double(n):\n    raise ValueError('审批')\n"
    file = tmp_path / "答案.py"
    file.write_text(source, encoding="utf-8-sig", newline="\r\n")
    verdict = grade_file(doubling, file)
    assert verdict == grade(doubling, source)
    assert verdict.message.endswith("ValueError: 审批")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param("# 审批".encode("gbk"), "not UTF-8", id="gbk"),
        pytest.param(RIGHT.encode("utf-16"), "not UTF-8", id="utf-16"),
        pytest.param(RIGHT.encode("utf-16-le"), "not UTF-8", id="utf-16 with no mark"),
        pytest.param("审".encode() * 70_000, "over 200 KB", id="large"),
        pytest.param(None, "could not be read", id="missing"),
    ],
)
def test_a_file_that_cannot_be_graded_says_why(doubling, tmp_path, content, words):
    file = tmp_path / "answer.py"
    if content:
        file.write_bytes(content)
    verdict = grade_file(doubling, file)
    assert verdict.verdict == "could_not_grade"
    assert words in verdict.cause


def test_a_cell_has_the_same_size_limit_as_a_file(doubling):
    assert "over 200 KB" in grade(doubling, "审" * 70_000).cause
