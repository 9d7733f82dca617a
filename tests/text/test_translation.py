from concurrent.futures import ThreadPoolExecutor

import pytest

from kit.text.names import join_names, join_sentences, suggest
from kit.text.translation import current_language, speaking, tr, tr_plural


def test_the_default_is_english():
    assert suggest("reveiw", ["review"]) == "Did you mean 'review'?"


def test_a_language_holds_only_in_its_block_and_its_thread():
    with speaking("zh"), ThreadPoolExecutor() as pool:
        assert join_names("abc") == "'a'、'b' 和 'c'"
        assert join_sentences("好。", "", "对。") == "好。对。"
        assert pool.submit(join_names, "abc").result() == "'a', 'b' and 'c'"
    assert join_sentences("Good.", "Right.") == "Good. Right."


@pytest.mark.parametrize("name", ["zh", "zh-CN", "zh_CN", "ZH"])
def test_a_process_takes_its_language_from_the_environment(monkeypatch, name):
    monkeypatch.setenv("WHICHWAY_LANG", name)
    assert current_language() == "zh"
    assert suggest("reveiw", ["review"]) == "你是想写 'review' 吗？"


@pytest.mark.parametrize("name", ["pt_BR", "zh_TW", "-"])
def test_another_region_is_a_language_of_its_own(monkeypatch, name):
    monkeypatch.setenv("WHICHWAY_LANG", name)
    assert current_language() == name


def test_a_value_is_never_read_as_a_template():
    assert tr("Did you mean {name}?", name="{name}{0}") == "Did you mean {name}{0}?"


def test_a_text_without_a_translation_stays_english():
    with speaking("zh"):
        assert tr_plural("{count} pear", "{count} pears", 1) == "1 pear"
        assert tr_plural("{count} pear", "{count} pears", 2) == "2 pears"
