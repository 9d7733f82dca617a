import pytest

from kit import quiz
from kit.view.cards.card import Card
from tests.view.card_html import page_of, visible


@pytest.fixture
def shown(monkeypatch):
    cards = []
    monkeypatch.setattr(Card, "show", lambda card: cards.append(card))
    return cards


def test_neither_the_text_nor_the_order_tells_the_answer(shown):
    quiz("How many?", right={"9": "Yes."}, wrong={"10": "Less.", "`2`": "More."})
    quiz("How many?", right={"10": "Yes."}, wrong={"`2`": "More.", "9": "More."})
    assert str(shown[0]) == str(shown[1]) == "How many?\n  ( ) `2`\n  ( ) 9\n  ( ) 10"
    assert visible(page_of(shown[0])) == visible(page_of(shown[1]))


def test_each_option_explains_itself_and_markup_stays_text(shown):
    quiz("Which <i>?", right={"<b>": "It is <b> &amp; `审批`."}, wrong={"end": "No."})
    assert [visible(fold).strip() for fold in page_of(shown[0]).iter("details")] == [
        "<b>✓ Right. It is <b> & 审批.",
        "end✗ Not right. No.",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("a", {"b": "Why."}, "Give right at least one option"),
        ({"a": "Why."}, {}, "Give wrong at least one option"),
        ({"a": "Why."}, {"b": " "}, "the option 'b' and its explanation as text"),
        ({3: "Why."}, {"b": "Why."}, "the option 3 and its explanation as text"),
        ({"a": "Why."}, {"a": "Why."}, "both right and wrong"),
    ],
)
def test_a_faulty_question_is_refused(right, wrong, words):
    with pytest.raises(ValueError, match=words):
        quiz("Which?", right=right, wrong=wrong)
