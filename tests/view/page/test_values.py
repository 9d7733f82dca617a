"""A long value is shown where it changed, and the page has the rest."""

from dataclasses import dataclass

import pytest

from kit.view.page import texts, value_table
from kit.view.page.value_table import MOST_ROWS, ValueTable

NUMBERS = list(range(1000))
WORDS = "word " * 100


@dataclass
class Report:
    intro: str
    verdict: str


def changed_rows(old, new):
    """The label and the text that the page first shows for each changed row."""
    table = ValueTable()
    value = table.describe(new, old)
    assert len(value["rows"]) <= MOST_ROWS + 2
    rows = [value["rows"][at] for at in value["new"]]
    return [f"{label} {(*part, table.items[item])[0]}".strip() for label, item, *part in rows]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (NUMBERS, [*NUMBERS, 7], ["[1000] 7"]),
        (NUMBERS, [7, *NUMBERS], ["[0] 7"]),
        (NUMBERS, [*NUMBERS[:3], "x", *NUMBERS[4:]], ["[3] 'x'"]),
        (NUMBERS, [*NUMBERS[1:], 7], ["[999] 7"]),
        (dict.fromkeys(NUMBERS), dict.fromkeys(NUMBERS) | {2: "x"}, ["2: 'x'"]),
        (f"{WORDS}no", f"{WORDS}yes", ["…word word word word word word yes'"]),
        ({"rows": NUMBERS}, {"rows": [*NUMBERS, 7]}, ["'rows': … [1000]: 7"]),
        (Report(WORDS, "no"), Report(WORDS, "yes"), ["… .verdict: 'yes'"]),
        (WORDS * 41, f"{WORDS * 41}yes", ["…word word word word word word yes'"]),
    ],
    ids=range(9),
)
def test_the_changed_part_is_shown(old, new, shown):
    assert changed_rows(old, new) == shown


def test_what_was_removed_is_told():
    keys = dict.fromkeys(range(20))
    assert ValueTable().describe(keys, keys | {"x": 1})["removed"] == "Removed: 'x'"
    assert "1 of the 1,000" in ValueTable().describe(NUMBERS[:-1], NUMBERS)["removed"]


def test_a_message_with_other_keys_hides_none_of_them():
    table = ValueTable()
    table.describe(
        [{"role": "user", "content": "Hi", "score": 3}, {"role": "user", "content": "a"}]
    )
    assert table.items[0] == "{'role': 'user', 'content': 'Hi', 'score': 3}"
    assert table.items[1]["text"] == "a"


def test_a_page_with_too_much_text_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(value_table, "LIVE", texts.Limits(each=1000, in_all=2000))
    table = ValueTable()
    table.describe([f"{number} {WORDS}" for number in range(100)])
    assert table.items[0] == repr(f"0 {WORDS}")
    assert table.items[-1].endswith(
        "The rest is not in this page. Save the page to read all of it.)"
    )
