"""What a translator gets of Markdown and of code, and how a translation goes back."""

import ast

import pytest

from kit.catalog.course import read_course
from kit.catalog.passages.markdown import translated_markdown
from kit.catalog.passages.python import translated_python
from kit.course.authoring.minutes import with_true_minutes, without_minutes
from kit.grading.same_code import bare_code

MARKDOWN = """\
## A title

One paragraph
on two lines.

1. An item that
   goes on.
2. Another.

<details><summary>Answers</summary>

`only_code`

</details>

```python
x = 1  # A comment.
```"""
CODE = '''\
%%predict 01/guess
"""An app."""
import os  # noqa: F401

# Two rules:
#
# - the first.
text = "# not a comment"  # After code.
# Below it.


def helper(state):
    """For the learner."""


@tool
def decorated(place):
    """For the model."""


def typed(amount: int):
    """For the model."""


def listed(place):
    """For the model."""


class Schema(BaseModel):
    """For the model."""

    team: str


tools = [listed]'''


def passages(split, text):
    found = []
    assert split(text, lambda passage, _: found.append(passage) or passage, "") == text
    return found


def test_markdown_goes_by_block_however_it_is_wrapped():
    assert passages(translated_markdown, MARKDOWN) == [
        "## A title",
        "One paragraph on two lines.",
        "1. An item that goes on.\n2. Another.",
        "<details><summary>Answers</summary>",
        "A comment.",
    ]


def test_a_translation_replaces_only_its_block():
    words = {"One paragraph on two lines.": "一段。", "A comment.": "注释。"}
    translated = translated_markdown(MARKDOWN, lambda text, _: words.get(text, text), "")
    expected = MARKDOWN.replace("One paragraph\non two lines.", "一段。")
    assert translated == expected.replace("A comment.", "注释。")


def test_code_gives_its_comments_and_no_docstring_that_a_model_reads():
    assert passages(translated_python, CODE) == [
        "An app.",
        "Two rules:\n\n- the first.",
        "After code.",
        "Below it.",
        "For the learner.",
    ]


@pytest.mark.parametrize("words", ["一行\nexit()", "a\rexit()", '"""\nexit()\n"""', 'ends"', "\\"])
def test_no_translation_changes_the_code(words):
    code = CODE.partition("\n")[2]
    translated = translated_python(code, lambda *_: words, "")
    assert bare_code(translated) == bare_code(code)
    assert ast.get_docstring(ast.parse(translated)).split() == words.split()


def test_a_cell_that_is_broken_on_purpose_still_gives_its_comment():
    assert passages(translated_python, "# Fix it.\nprint((1") == ["Fix it."]


def test_a_translator_gets_no_minutes():
    course = read_course()
    rows = [f"| [1. Nodes]({course.lessons[1].file}) | Why? | {n} | 99 |" for n in (1, 2)]
    (text,) = {without_minutes(row, course) for row in rows}
    assert with_true_minutes(text, course) == with_true_minutes(rows[0], course) != rows[0]
