"""Show a question whose options each explain themselves when they are chosen."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from kit.catalog.questions import Option, Question
from kit.text.translation import tr
from kit.view.cards.card import Card, fold, phrase, prose
from kit.view.picture.markup import tag


def quiz(question: str, *, right: Mapping[str, str], wrong: Mapping[str, str]) -> None:
    """Show one question. Call it several times in a cell for several.

        quiz(
            "A router returns `END`. Which node runs next?",
            right={"None of them": "`END` is not a node. It ends this branch of the run."},
            wrong={"The first one": "Only an edge that leads back can start a loop."},
        )

    `right` and `wrong` map each option to its explanation, which is shown when it is chosen. The
    question and the explanations are Markdown, and an option may hold `code`. Options are shown in
    alphabetical order, so their position says nothing. Answering needs no kernel.

    The cell's source shows the answer. In a lesson, use `%quiz`, which reads a file.
    """
    _check(right, wrong)
    options = [Option(right=text, why=why) for text, why in right.items()]
    options += [Option(wrong=text, why=why) for text, why in wrong.items()]
    quiz_card(Question.model_construct(question=question, options=options)).show()


def quiz_card(question: Question) -> Card:
    content = tag("div", "ww-quiz", prose(question.question), *choices(question))
    return Card(plain_text(question), content, "quiz.css")


def plain_text(question: Question) -> str:
    """The question and its options, without the answer."""
    return "\n".join([question.question, *(f"  ( ) {each.shown}" for each in _sorted(question))])


def choices(question: Question, result: str = "", picture: Element | None = None) -> list[Element]:
    """The options, and then what appears when one of them is chosen.

    That last part needs the stylesheet, which Jupyter removes from a notebook that it does not
    trust. So each option holds a copy in plain text, and the stylesheet hides the copies.
    """
    printed = [tag("pre", "", result)] if result else []
    explanation = [prose(question.explanation)] if question.explanation else []
    if not printed + explanation:
        return [_option(option) for option in _sorted(question)]
    title = [tag("p", "", tag("strong", "", tr("The result")))] if result else []
    copy = tag("div", "ww-quiz-copy", *title, *printed, *explanation)
    shown = printed if picture is None else [picture]
    revealed = tag("div", "ww-quiz-revealed", *title, *shown, *explanation, hidden="hidden")
    return [*(_option(option, copy) for option in _sorted(question)), revealed]


def _check(right: Mapping[str, str], wrong: Mapping[str, str]) -> None:
    for name, options in {"right": right, "wrong": wrong}.items():
        if not isinstance(options, Mapping) or not options:
            raise ValueError(f'Give {name} at least one option: {name}={{"option": "why"}}.')
        for option, why in options.items():
            if not all(isinstance(text, str) and text.strip() for text in (option, why)):
                raise ValueError(f"Write the option {option!r} and its explanation as text.")
    if both := [option for option in right if option in wrong]:
        raise ValueError(f"The option {both[0]!r} is both right and wrong. Keep one of them.")


def _sorted(question: Question) -> list[Option]:
    """The options in alphabetical order. Numbers go by their size, so that 9 comes before 10."""

    def key(option: Option) -> str:
        text = option.text.replace("`", "").casefold()
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)

    return sorted(question.options, key=key)


def _option(option: Option, *after: Element) -> Element:
    mark, classes = (tr("✓ Right."), "right") if option.right else (tr("✗ Not right."), "wrong")
    why = prose(f"**{mark}** {option.why}")
    # A choice is stored by the option's own text, so that it holds in every language.
    text = (
        [tag("span", "ww-quiz-text", phrase(option.text), hidden="hidden")] if option.label else []
    )
    return fold(phrase(option.shown), why, *after, *text, classes=f"ww-quiz-{classes}")
