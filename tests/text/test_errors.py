import pytest
from pydantic import BaseModel, ValidationError

from kit.text.errors import as_sentence, format_error


@pytest.mark.parametrize(
    "text", ["Done.", "Why?", "出错了。", "出错了！", "他说「不行。」", "لماذا؟"]
)
def test_a_sentence_gets_no_second_full_stop(text):
    assert as_sentence(text) == text
    assert format_error(ValueError(text)) == f"ValueError: {text}"


class Unprintable(Exception):
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (ValueError("出错了"), "ValueError: 出错了."),
        (ValueError(), "ValueError."),
        (Unprintable(), "Unprintable."),
        (ValueError("two\nlines"), "ValueError: two lines."),
        (ValueError(object()), "ValueError: <object object>."),
        (KeyError("price"), "KeyError: 'price'."),
        (KeyError("There is no 'price'."), "KeyError: There is no 'price'."),
    ],
)
def test_an_error_is_one_sentence(error, line):
    assert format_error(error) == line


def test_a_validation_error_names_each_field():
    class Order(BaseModel):
        item: str
        size: int

    with pytest.raises(ValidationError) as raised:
        Order(size=None)
    assert format_error(raised.value) == (
        "ValidationError: Order: item is missing. size is None: Input should be a valid integer."
    )
