"""A question on which every option, right or wrong, explains itself."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from kit.view.cards.card import Card, fold, phrase, prose
from kit.view.picture.markup import tag


def quiz(question: str, *, right: Mapping[str, str], wrong: Mapping[str, str]) -> None:
    """Show one question. Call it several times in a cell for several.

        quiz(
            "A router returns `END`. Which node runs next?",
            right={"None of them": "`END` is no node. It ends this branch of the run."},
            wrong={"The first one": "Only an edge that leads back can start a loop."},
        )

    `right` and `wrong` map each option to its explanation, which is shown once it is picked. The
    question and the explanations are Markdown, and an option may hold `code`. Options stand in
    alphabetical order, so their place gives nothing away. Answering needs no kernel.

    The cell's source holds the answer. Hide it with `"jupyter": {"source_hidden": true}` in the
    cell's metadata.
    """
    explanations = _checked(right, wrong)
    options = sorted(explanations, key=_alphabetical)
    folds = [_option(option, explanations[option], option in right) for option in options]
    content = tag("div", "ww-quiz", prose(question), *folds)
    text = "\n".join([question, *(f"  ( ) {option}" for option in options)])
    Card(text, content, "quiz.css").show()


def _checked(right: Mapping[str, str], wrong: Mapping[str, str]) -> dict[str, str]:
    for name, options in {"right": right, "wrong": wrong}.items():
        if not isinstance(options, Mapping) or not options:
            raise ValueError(f'Give {name} at least one option: {name}={{"option": "why"}}.')
        for option, why in options.items():
            if not all(isinstance(text, str) and text.strip() for text in (option, why)):
                raise ValueError(f"Write the option {option!r} and its explanation as text.")
    if both := [option for option in right if option in wrong]:
        raise ValueError(f"The option {both[0]!r} is both right and wrong. Keep one of them.")
    return {**right, **wrong}


def _alphabetical(option: str) -> str:
    """Numbers go by their size, so that 9 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), option.replace("`", "").casefold())


def _option(option: str, why: str, is_right: bool) -> Element:
    mark, classes = ("✓ Right.", "ww-quiz-right") if is_right else ("✗ Not quite.", "ww-quiz-wrong")
    return fold(phrase(option), prose(f"**{mark}** {why}"), classes=classes)
