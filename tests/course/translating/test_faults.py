"""What `kit verify` refuses in one translation, and what it lets pass."""

import pytest
from babel.messages import Catalog, Message

from kit.course.translating.catalogs import write_catalog
from kit.course.translating.faults import faults_of
from kit.course.translating.glossary import Glossary

TERMS = {
    "step": "步",
    "step limit": "上限",
    "status": "进度",
    "retry": "重试 | 再试",
    "router": "路由",
}


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    terms, file = Catalog(locale="zh"), tmp_path_factory.mktemp("terms") / "glossary.po"
    for term, word in TERMS.items():
        terms.add(term, word)
    write_catalog(file, terms)

    def find(english, translation, is_passage=True, **fields):
        entry = Message(english, translation, **fields)
        return " ".join(faults_of(entry, Glossary(file), is_passage=is_passage))

    return find


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Hello.", "", "Translate it."),
        ("Call `run`.", "调用 `rnu`。", "Keep the code `run`"),
        ("[Next](02_b.ipynb)", "[下一课](03_c.ipynb)", "Add the link 02_b.ipynb"),
        ("See https://example.org/a.", "见 https://example.org/b。", "Remove the link"),
        ("<details><summary>Why</summary>", "<details><summary>为何", "Add the tag </summary>"),
        ("**Back edge.** It leads back.", "**回边。**它往回走。", "bold or italics do not close"),
        ("## Recap", "# 小结", "Keep the shape"),
        ("1. One.\n2. Two.", "1. 一，二。", "Keep the shape"),
        ("| A | B |\n|-|-|\n| c | d |", "| 甲 | 乙 |\n|-|-|\n| 丙丁 |", "Keep the shape"),
        ("It takes {core}.", "需要 25。", "Add the placeholder {core}"),
        ("Statuses differ.", "状态不同。", "Translate the term 'status' as '进度'"),
        ("Two retries.", "两次。", "the term 'retry'"),
        ("The step limit.", "步。", "the term 'step limit'"),
        ("A router chooses.", "router 来选。", "the term 'router'"),
    ],
)
def test_a_passage_is_refused(faults, english, translation, fault):
    assert fault in faults(english, translation)


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        ("The step limit.", "上限。"),
        ("Retry it.", "再试一次。"),
        ('Set `status` to "step", in step_limit.', '把 `status` 设为 "step"，见 step_limit。'),
        ("Use a Router here.", "这里用 Router。"),
        ("Call `run`, and it ends.", "调用 `run`，`run` 就结束。"),
        ("**Back edge.** It leads back.", "**回边**。它往回走。"),
        ("[Up](02_b.ipynb#Recap)", "[上](02_b.ipynb#小结)"),
    ],
)
def test_a_passage_is_accepted(faults, english, translation):
    assert faults(english, translation) == ""


def test_a_fuzzy_text_is_refused(faults):
    assert "remove the mark `fuzzy`" in faults("Hello.", "你好。", flags=["fuzzy"])


def test_a_comment_exempts_only_the_terms_that_it_names(faults):
    found = faults(
        "The exit status of a step.", "退出码。", user_comments=["not a term: status, x"]
    )
    assert "'step'" in found
    assert "'status'" not in found


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("没有 {name}。", "Add the placeholder {name!r}"),
        ("没有 {名字}。", "Add the placeholder {name!r}"),
        ("{name!r} 和 {other}", "Remove the placeholder {other}"),
        ("没有 {name!r}}。", "a brace that is part of no placeholder"),
        ("没有 {name!r} {}。", "a brace that is part of no placeholder"),
    ],
)
def test_a_text_that_could_not_be_filled_in_is_refused(faults, translation, fault):
    assert fault in faults("There is no {name!r}.", translation, is_passage=False)


def test_every_plural_form_is_checked(faults):
    english = ("One {thing} ran.", "{count} of {thing} ran.")
    forms = ("Jeden {thing}.", "{count} {thing}.", "{count} {thing}!")
    assert faults(english, forms, is_passage=False) == ""
    assert faults(english, (*forms[:2], ""), is_passage=False) == "Translate it."
    assert "{thing}" in faults(english, (forms[0], "{count}.", forms[2]), is_passage=False)
    assert "{count}" in faults(english, forms[:1], is_passage=False)
