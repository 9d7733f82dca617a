from xml.etree.ElementTree import fromstring

import pytest
from IPython.core.error import UsageError
from IPython.utils.capture import capture_output

import kit
from kit.view.notebook.questions import WRONG_ANSWER
from tests.view.card_html import visible
from tests.view.ipython import ipython

FILE = """version = 1

[[guess]]
question = "What is the result?"
explanation = "Here is the reason."
options = [
  { right = "`42`", why = "Yes, 审批." },
  { wrong = "`7`", why = "No." },
]
"""
RUN = """
from kit.examples.refund import graph
graph.run({"amount": 1, "paid": False})
"""


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Runs a cell in a folder below one that has this question file, and returns its outputs."""
    (tmp_path / "questions").mkdir()
    (tmp_path / "backups").mkdir()
    monkeypatch.chdir(tmp_path / "backups")

    def ask(code, file=FILE, line="01/guess", **saved_as):
        (tmp_path / "questions/01.toml").write_text(file, **{"encoding": "utf-8"} | saved_as)
        with capture_output() as captured:
            if code:
                shell.run_cell_magic("predict", line, code)
            else:
                shell.run_line_magic("quiz", line)
        assert captured.stdout == captured.stderr == ""
        return captured.outputs

    with ipython(tmp_path / "ipython") as shell:
        shell.display_formatter.active_types = shell.display_formatter.format_types
        kit.load_ipython_extension(shell)
        ask.names = shell.user_ns
        yield ask


def page(output):
    return fromstring(output.data["text/html"].partition("</style>")[2])


def showing(text):
    return FILE.replace('"`42`"', f'"This", shows = "{text}"')


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("print('<b>' * 2)", "<b><b>"),
        ("x = 6\nx * 7", "42"),
        ("display(6 * 7)", "42"),
        ("{}['key']", "KeyError"),
        ("x = 1", "(no output)"),
        (RUN, "reject"),
    ],
)
def test_the_result_shows_only_inside_an_option(ask, code, result):
    [output] = ask(code, showing(result))
    for unopened in (output.data["text/plain"], visible(page(output))):
        assert "What is the result?" in unopened
        assert result not in unopened
        assert "reason" not in unopened
    for option in page(output).iter("details"):
        assert result in visible(option)
        assert "Here is the reason." in visible(option)
    assert (page(output).find(".//img") is not None) == (code == RUN)


def test_later_cells_can_use_what_the_code_defines(ask):
    ask("answer = 42\nanswer")
    assert ask.names["answer"] == 42


@pytest.mark.parametrize(
    ("code", "file"), [("7", FILE), ("420", FILE), ("print(7); 42", FILE), ("420", showing("42"))]
)
def test_a_result_that_does_not_fit_the_answer_is_shown_and_marked(ask, code, file):
    [output] = ask(code, file)
    assert output.metadata[WRONG_ANSWER]
    assert page(output).find(".//details") is None
    assert page(output).find(".//pre").text in code


def test_a_quiz_shows_each_question_of_a_file_as_windows_saves_it(ask):
    file = (FILE + FILE.partition("\n")[2]).replace("guess", "quiz")
    outputs = ask("", file, "01", encoding="utf-8-sig", newline="\r\n")
    texts = [output.data["text/plain"] for output in outputs]
    assert texts == ["What is the result?\n  ( ) `7`\n  ( ) `42`"] * 2
    assert "审批" in outputs[0].data["text/html"]


@pytest.mark.parametrize("line", ["1", "1/quiz", "nodes_and_traces", "01_nodes_and_traces.ipynb"])
def test_a_quiz_goes_by_any_name_of_its_lesson(ask, line):
    [output] = ask("", FILE.replace("guess", "quiz"), line)
    assert "What is the result?" in output.data["text/plain"]


@pytest.mark.parametrize(
    ("line", "file", "words"),
    [
        ("guess", FILE, "Name the file and the question"),
        ("02/guess", FILE, "questions/02.toml is missing"),
        ("01/gues", FILE, "Did you mean 'guess'"),
        ("01/guess", FILE + "[", "Fix questions/01.toml"),
        ("01/guess", FILE.replace("version = 1", ""), "with the line `version = 1`"),
        ("01/guess", FILE.replace("version = 1", "version = 2"), "newer Whichway"),
        ("01/guess", FILE.replace("wrong", "right"), "one right option and one wrong"),
        ("01/guess", FILE.replace("`7`", "`42`"), "the same text"),
        ("01/guess", FILE.replace('"No."', '"No.", shows = "7"'), "only a right option"),
        ("01/guess", FILE + FILE.partition("\n")[2], "exactly one"),
    ],
)
def test_a_faulty_question_is_refused(ask, line, file, words):
    with pytest.raises(UsageError, match=words):
        ask("42", file, line)
