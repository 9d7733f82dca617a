import pytest
from IPython.core.error import UsageError
from IPython.utils.capture import capture_output

from kit.grading.exercise import load
from kit.grading.progress import passed
from kit.view.notebook import magic
from tests.view.ipython import ipython
from tests.view.notebook.cells import shown

REFUND = load("refund_graph")


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    with ipython(tmp_path / "ipython") as shell:
        magic.register(shell)
        yield shell


def submit(shell, source):
    with capture_output() as captured:
        assert shell.run_cell(f"%%exercise refund_graph\n{source}").success
    [verdict] = captured.outputs
    return verdict.data["text/plain"], captured.stdout


def test_a_pass_is_recorded_and_runs_in_the_kernel_printing_once(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "ipython")
    result = submit(shell, REFUND.solution + "print('hello')")
    assert result == ("Passed: refund_graph\nYour answer passes every check.", "hello\n")
    assert passed(tmp_path) == {"refund_graph"}
    assert shell.user_ns["graph"].run({"amount": 1, "paid": True}).trace == ["route", "finish"]


def test_a_starter_can_be_explored_but_is_no_pass(shell):
    verdict, _ = submit(shell, REFUND.starter)
    assert verdict.startswith("Not attempted: refund_graph")
    assert shell.user_ns["graph"].wiring.names == ["route"]
    assert passed() == set()


def test_a_cell_that_does_not_load_stays_out_of_the_kernel(shell):
    shell.user_ns["earlier"] = 1
    verdict, _ = submit(shell, "marker = 1\ngraph = earlier")
    assert "cannot see other cells" in verdict
    assert "line 3: graph = earlier" in verdict
    assert "marker" not in shell.user_ns


def test_a_pass_that_cannot_be_saved_is_still_a_pass(shell, tmp_path):
    (tmp_path / ".whichway").touch()
    verdict, _ = submit(shell, REFUND.solution)
    assert verdict.startswith("Passed")
    assert "This pass could not be saved" in verdict


def test_a_hint_on_request(shell):
    assert str(shell.run_line_magic("hint", "refund_graph")) == (
        f"Hint 1 of 3: {REFUND.hints[0]}\nFor the next hint, run `%hint refund_graph 2`."
    )
    assert str(shell.run_line_magic("hint", "refund_graph 3")) == f"Hint 3 of 3: {REFUND.hints[2]}"


@pytest.mark.parametrize("number", ["0", "4", "two"])
def test_a_hint_that_does_not_exist_is_refused(shell, number):
    with pytest.raises(UsageError, match="Choose 1, 2 or 3"):
        shell.run_line_magic("hint", f"refund_graph {number}")


@pytest.mark.parametrize(
    ("line", "words"), [("", "Name the exercise"), ("refund_grap", "Did you mean 'refund_graph'")]
)
def test_a_wrong_name_gets_one_line(shell, line, words):
    with pytest.raises(UsageError, match=words):
        shell.run_cell_magic("exercise", line, "pass")


def test_comments_may_stand_above_the_magic_and_lines_keep_their_numbers(shell):
    cell = "# @title Mine\n\n%%exercise\u00a0refund_graph\ngraph = missing"
    assert "line 4: graph = missing" in shown(shell, cell)
    assert "line 3: graph = missing" in shown(
        shell, "\n  %%exercise refund_graph\n  graph = missing"
    )


def test_code_above_the_magic_is_refused_with_the_fix(shell):
    assert "Move that line to the top" in shown(shell, "x = 1\n%%exercise refund_graph\ny = 2")
