"""The grader speaks the caller's language, and gives the same verdict and cause in each."""

import ast
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kit.catalog.folders import BUNDLED
from kit.course.translating.catalogs import read_catalog, updated, write_catalog
from kit.course.translating.marked_texts import marked_texts
from kit.grading import grader
from kit.grading.exercise import load
from kit.grading.grader import grade
from kit.grading.hosts.in_process import grade_in_process
from kit.grading.same_code import bare_code
from kit.text.translation import speaking
from tests.grading.courses import small_exercise

CHECKS = """
from kit.grading.cases import try_call
from kit.grading.words import tr

def check(answer):
    for number in [1, 2]:
        call = try_call(answer.function("double"), number)
        call.require_result(2 * number, tr("Double {number}.", number=number))
"""
STARTER = '''# Define double.
def double(n):
    """Twice the number."""
    return n  # Not yet.
'''
TRANSLATED_STARTER = '''# 定义 double。
def double(n):
    """返回这个数的
    两倍。"""
    return n  # 还没写完。
'''
TAKES_A_CAUSE = re.compile(r"fail$|require")


@pytest.fixture
def translated(tmp_path):
    exercise = small_exercise(tmp_path, checks=CHECKS, starter=STARTER)
    file = tmp_path / "locales/zh/checks/small.po"
    catalog = updated(read_catalog(file), marked_texts([exercise.checks_file], tmp_path), "zh_CN")
    catalog["Double {number}."].string = "请把 {number} 翻倍。"
    write_catalog(file, catalog)
    return exercise


def grade_in(language, exercise, source):
    with speaking(language):
        verdict = grade(exercise, source)
        return verdict.coded_cause.id, verdict.message


def test_threads_grade_in_their_own_languages_and_get_one_id(translated):
    with ThreadPoolExecutor() as pool:
        english = pool.submit(grade_in, "en", translated, "double = lambda n: 2")
        chinese = pool.submit(grade_in, "zh", translated, "double = lambda n: 0")
    assert english.result()[0] == chinese.result()[0]
    assert english.result()[1].startswith("Not yet: small\nDouble 2.\n")
    assert chinese.result()[1].splitlines() == [
        "未通过：small",
        "请把 1 翻倍。",
        "  输入：        <lambda>(1)",
        "  结果（预期）：2",
        "  结果（实际）：0",
    ]


def test_the_browsers_host_speaks_the_callers_language(translated, monkeypatch):
    browser = SimpleNamespace(whichway=SimpleNamespace(memoryBytes=int))
    monkeypatch.setitem(sys.modules, "js", browser)
    monkeypatch.setattr(grader, "default_host", lambda: grade_in_process)
    assert "请把 1 翻倍。" in grade_in("zh", translated, "double = lambda n: 0")[1]
    assert "Double 1." in grade_in("en", translated, "double = lambda n: 0")[1]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_translated_starter_is_still_the_starter(translated, language):
    assert grade_in(language, translated, TRANSLATED_STARTER)[0] == "starter"


@pytest.mark.parametrize("change", [("return n", "return '#'"), ("    return", "return")])
def test_a_change_to_the_code_is_an_attempt(change):
    assert bare_code(STARTER.replace(*change)) != bare_code(STARTER)


def test_a_starter_shows_no_finding_in_chinese():
    exercise = load("misspelt_destination")
    with speaking("zh"):
        rows = grade(exercise, exercise.starter).evidence.rows
        attempt = grade(exercise, exercise.starter + "\npass").evidence.rows
    assert list(rows) == ["输入", "预期路径", "你的路径"]
    assert list(attempt) == [*rows, "诊断"]


def test_the_course_marks_every_cause():
    """`kit verify` sees only marked texts, so it would let a plain string stay English."""
    plain = [
        f"{file.parent.name}:{cause.lineno}"
        for file in BUNDLED.glob("exercises/*/*/checks.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        for cause in causes_in(node)
        if isinstance(cause, ast.Constant | ast.JoinedStr | ast.BinOp)
    ]
    assert plain == []


def causes_in(node):
    match node:
        case ast.Call(ast.Attribute(attr=method), [*_, last]) if TAKES_A_CAUSE.match(method):
            return [last]
        case ast.Assign([ast.Name("cause" | "rule")], value) | ast.keyword("cause", value):
            return [value]
        case ast.Assign([ast.Name("FAULTS" | "faults")], ast.Dict() as table):
            return table.values
        case ast.keyword("faults", ast.Dict() as table):
            return table.values
    return []
