import ast

import pytest

from kit.catalog.course import read_course
from kit.course.authoring.mutants import mutants
from kit.course.authoring.mutate import holes
from tests.grading.courses import small_exercise


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("审 = a > 100", ["审 = (a >= 100)", "审 = a > 99", "审 = a > 101"]),
        ("x = a or b", ["x = (a and b)"]),
        ("x = (a + b) * 0.8", ["x = (a - b) * 0.8", "x = (a + b) * 0.79", "x = (a + b) * 0.81"]),
        ("x = a if b else c", ["x = a if False else c", "x = a if True else c"]),
        ("x = s['k'] == 'ok'", ["x = s['k'] != 'ok'", "x = s['k'] == 'okx'"]),
        ("g.add_edge('a', 'b')", ["pass"]),
        ("g.add_node('a', f, defer=True)", ["pass", "g.add_node('a', f, defer=False)"]),
        ("g.add_edge('a', END)", []),
        ("def f(s: Literal['a']) -> Literal[1]:\n    'Doc'\n    return f'x{s}', 'Two words'", []),
    ],
)
def test_each_mutant_differs_in_one_place(source, expected):
    def trees(sources):
        return [ast.dump(ast.parse(each)) for each in sources]

    assert trees(mutant.source for mutant in mutants(source)) == trees(expected)


def test_descriptions_quote_the_line_and_differ():
    assert [mutant.description for mutant in mutants("\nx = True, True")] == [
        "True to False in: x = True, True",
        "True to False in: x = True, True (2)",
    ]


@pytest.mark.slow
def test_the_mutants_of_every_solution_are_python():
    for name, exercise in read_course().exercises.items():
        solution = exercise.solution
        for mutant in mutants(solution):
            assert ast.dump(ast.parse(mutant.source)) != ast.dump(ast.parse(solution)), name


def test_holes_are_unlisted_passes_and_listings_out_of_date(tmp_path):
    exercise = small_exercise(
        tmp_path,
        solution="a = True\nb = False\ndouble = lambda n: n + n\n",
        equivalents="'True to False in: a = True' = 'Unused.'\n'gone' = 'Was right.'",
    )
    assert holes(exercise) == [
        "False to True in: b = False",
        "equivalents.toml lists a mutant that is gone or no longer passes. Remove 'gone'.",
    ]
