"""A course of one exercise, made on the spot."""

from textwrap import dedent

from kit.grading.exercise import load

DOUBLES = """
from kit.grading.cases import try_call

def check(answer):
    for number in [1, 2]:
        try_call(answer.function("double"), number).require_result(2 * number, "Double it.")
"""
RIGHT = "def double(n):\n    return n + n\n"


def small_exercise(root, *, checks=DOUBLES, solution=RIGHT, starter="# Define double.\n", **tables):
    files = {
        "exercises/small/checks.py": checks,
        "exercises/small/starter.py": starter,
        "solutions/small/solution.py": solution,
        **{f"solutions/small/{name}.toml": text for name, text in tables.items()},
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(text), encoding="utf-8")
    return load("small", root)
