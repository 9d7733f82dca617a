"""A prediction whose right option is not what the code gives cannot be stored or verified."""

import pytest

from tests.course.tiny import fork, kit, write, write_notebook

QUESTIONS = """version = 1

[[product]]
question = "What is it?"
options = [{ right = "`42`", why = "Yes." }, { wrong = "`13`", why = "No." }]
"""


@pytest.mark.slow
def test_refresh_and_verify_check_the_true_answer(tmp_path):
    root = fork(tmp_path)
    questions = root / "notebooks/questions/01.toml"
    write_notebook(
        root / "notebooks/01_one.ipynb", "# One", "%load_ext kit", "%%predict 01/product\n6 * 7"
    )
    write(questions, QUESTIONS)
    assert kit(root, "refresh").returncode == 0

    write(questions, QUESTIONS.replace("42", "67"))
    assert "does not give its stored output" in kit(root, "verify").stdout
    refused = kit(root, "refresh")
    assert refused.returncode == 1
    assert "does not give the answer that is marked right" in refused.stdout
