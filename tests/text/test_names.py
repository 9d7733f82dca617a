from enum import Enum

import pytest

from kit.text.names import END, START, join_names, step_label, suggest

Way = Enum("Way", "LEFT RIGHT")


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ([], "nothing"),
        (["a", "a"], "'a'"),
        ([START, "审批", END], "START, '审批' and END"),
        ([True, Way.LEFT], "True and Way.LEFT"),
    ],
)
def test_names_are_joined_as_a_program_writes_them(names, text):
    assert join_names(names) == text


def test_a_step_counts_its_workers():
    assert step_label(["search", "read", "read"]) == "search + read ×2"


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        (" REVEIW", "Did you mean 'review'?"),
        ("end", "Did you mean END, without quotes?"),
        (None, "Choose from 'review' or END."),
    ],
)
def test_the_nearest_name_is_suggested(wrong, advice):
    assert suggest(wrong, ["review", END]) == advice
