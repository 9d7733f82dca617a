import pytest

from kit.text.limits import require_count
from kit.text.values import format_end, format_unquoted, format_value


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ({"b": 1, "a": 2}, "{'b': 1, 'a': 2}"),
        (object(), "<object object>"),
        (10**5000, "<a huge number>"),
        ("long " * 1000, "'long long long lon…"),
        ("a\n\x1b", r"'a\n\x1b'"),
    ],
    ids=["dict", "object", "huge", "long", "control"],
)
def test_a_value_is_one_short_line_that_never_varies(value, text):
    assert format_value(value, 20) == text


def test_only_a_blank_text_keeps_its_quotes():
    assert [format_unquoted(text) for text in ("a\nb", " ")] == ["a b", "' '"]


def test_a_long_list_shows_its_last_item():
    assert format_end(list(range(100)), 20) == "[… 99 more, 99]"
    assert format_end([1, 2], 20) == "[1, 2]"


@pytest.mark.parametrize("value", [0, True, 2.0, "3", None])
def test_a_limit_must_be_a_count(value):
    with pytest.raises(ValueError, match="max_steps must be a whole number, 1 or more"):
        require_count("max_steps", value)
