"""Pictures, cards and pages in Chinese, and in English again in the same process."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from kit import draw, explore
from kit.text.translation import speaking
from kit.view.cards.card import Card, prose
from kit.view.picture.layout import MOST_NODES
from kit.view.picture.text_width import text_width, wrap_text
from tests.view.graphs import chain, pausing, undeclared


def test_a_picture_that_was_drawn_before_has_the_legend_of_the_new_language():
    for language, words in [("en", "not declared"), ("zh", "出口未声明"), ("en", "not declared")]:
        with speaking(language):
            explorer = explore(undeclared(), {"goal": 1})
        explorer.close()
        assert words in explorer.session.widget.picture


def test_a_refusal_to_draw_is_in_the_new_language():
    graph = chain([f"n{number}" for number in range(MOST_NODES + 1)])
    for language, words in [("en", "This graph has"), ("zh", "这张图有")]:
        with speaking(language), pytest.raises(ValueError, match=words):
            _ = draw(graph).svg


def test_a_run_that_was_made_in_english_is_drawn_in_chinese():
    run = pausing().run({})
    with speaking("zh"):
        picture = fromstring(draw(run).svg)
    assert picture.get("{http://www.w3.org/XML/1998/namespace}lang") == "zh-CN"
    assert {"已暂停", "'ask' 询问：Refund the order?"} <= {each.text for each in picture.iter()}


@pytest.mark.parametrize("width", range(120, 400, 7))
def test_a_caption_breaks_into_lines_that_fit(width):
    text = "运行达到了步数上限 25，但（按“max_steps”算）还有节点没运行完。Then review_order ran."
    lines = wrap_text(text, 13, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(text_width(line, 13) <= width for line in lines)
    assert not any(re.search("^[，。）”]|[（“]$", line) for line in lines)
    assert all(any(word in line for line in lines) for word in ("max_steps", "review_order"))


def test_a_card_names_its_language_and_its_fonts():
    with speaking("zh"):
        html = Card("", prose("提示"), "report.css")._repr_html_()
    assert 'lang="zh-CN"' in html
    assert "Microsoft YaHei" in html


def test_a_line_break_in_chinese_markdown_is_no_space_except_in_code():
    text = "".join(prose("先看**回边**，\n再看\nEND\n\n    甲\n    乙").itertext())
    assert text == "先看回边，再看\nEND\n甲\n乙\n\n"
