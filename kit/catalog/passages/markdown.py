"""The passages of Markdown are its blocks, such as a heading, a paragraph or a whole list."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from kit.catalog.passages import Translate
from kit.catalog.passages.python import translated_python

PARSER = MarkdownIt().enable("table")
# The parser fills its tables on first use, and a second thread could read them half filled.
PARSER.parse("[text](link%20) <https://example.org/%20>")

_CODE_OR_TAG = re.compile(r"(`+).*?\1|<[^>]*>", re.DOTALL)


def translated_markdown(text: str, translate: Translate, note: str) -> str:
    lines = text.split("\n")
    tokens = PARSER.parse(text)
    continued = _continued_lines(tokens, lines)
    parts, done = [], 0
    for block in tokens:
        if block.level or not block.map:
            continue
        start, end = block.map
        while not lines[end - 1].strip():  # A list ends with the empty lines below it.
            end -= 1
        source = "\n".join(lines[start:end])
        if block.type == "fence":
            code = "\n".join(lines[start + 1 : end - 1])
            if block.info in ("py", "python", "sh") and code:
                source = source.replace(code, translated_python(code, translate, note), 1)
        elif block.type != "code_block" and has_words(source):
            passage = "".join(
                f" {lines[at].lstrip(' >')}" if at in continued else f"\n{lines[at]}"
                for at in range(start, end)
            )[1:]
            if (translation := translate(passage, note)) != passage:
                source = translation
        parts += [*lines[done:start], source]
        done = end
    return "\n".join([*parts, *lines[done:]])


def has_words(markdown: str) -> bool:
    """Is there anything but code, tags, numbers and punctuation?"""
    return any(map(str.isalpha, _CODE_OR_TAG.sub("", markdown)))


def _continued_lines(tokens: list[Token], lines: list[str]) -> set[int]:
    """The lines that go on with a paragraph. Where it wraps is no part of its passage."""
    spans = [token.map for token in tokens if token.type == "paragraph_open" and token.map]
    return {
        at
        for start, end in spans
        for at in range(start + 1, end)
        if not lines[at - 1].endswith(("  ", "\\"))
    }
