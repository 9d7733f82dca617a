"""Show a question about some code, and hide the code's result until an option is chosen."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from kit.catalog.questions import Question
from kit.text.translation import tr, tr_later
from kit.view.cards.card import Card, prose
from kit.view.cards.quiz import choices, plain_text
from kit.view.picture.markup import tag

Output = Mapping[str, Any]  # One output of a cell, by MIME type.

# How a picture is stored in the card. Its bytes depend on the machine's fonts.
PICTURE_PREFIX = "data:image/svg+xml;base64,"
_NO_OUTPUT = tr_later("(no output)")


def result_text(outputs: Sequence[Output]) -> str:
    """The result as a question's answer is compared with it."""
    return "\n".join(filter(None, map(_text, outputs))) or _NO_OUTPUT


def prediction_card(question: Question, outputs: Sequence[Output]) -> Card:
    ask = tag("p", "ww-quiz-label", tr("Predict: choose an answer to see the result."))
    options = choices(question, _shown_text(outputs), _with_pictures(outputs))
    content = tag("div", "ww-quiz", ask, prose(question.question), *options)
    return Card(tr("Predict: {question}", question=plain_text(question)), content, "quiz.css")


def other_result_card(outputs: Sequence[Output]) -> Card:
    """The result alone, for code that no longer does what the question's answer says."""
    note = tr(
        "The question is not shown, because the code gave a result that it does not expect. "
        "If you changed no code, run the cells above first. This is the result:"
    )
    content = tag("div", "ww-quiz", tag("p", "ww-card-aside", note), _with_pictures(outputs))
    return Card(f"{note}\n{_shown_text(outputs)}", content, "quiz.css")


def _shown_text(outputs: Sequence[Output]) -> str:
    return result_text(outputs) if any(map(_text, outputs)) else tr(_NO_OUTPUT)


def _with_pictures(outputs: Sequence[Output]) -> Element:
    return tag("div", "", *map(_element, outputs or [{"text/plain": tr(_NO_OUTPUT)}]))


def _element(output: Output) -> Element:
    if svg := output.get("image/svg+xml"):
        source = PICTURE_PREFIX + b64encode(svg.encode()).decode()
        return tag("img", "", src=source, alt=_text(output))
    return tag("pre", "", _text(output))


def _text(output: Output) -> str:
    return str(output.get("text/plain", "")).rstrip()
