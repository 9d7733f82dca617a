"""Compare one translation with its English text. Each fault is a sentence with its fix."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Message
from markdown_it.token import Token

from kit.catalog.passages.markdown import PARSER
from kit.catalog.passages.python import KINDS
from kit.course.translating.catalogs import english_of, is_translated
from kit.course.translating.glossary import Glossary

_PLACEHOLDER = re.compile(r"\{\{|\}\}|(\{[A-Za-z_][\w.]*(?:![rsa])?(?::[^{}]*)?\})", re.ASCII)
_CODE = re.compile(r"(`+)(.+?)\1|<code>(.+?)</code>", re.DOTALL)
_LINK = re.compile(r"(?<=\]\()[^)\s]+|https?://[!#-&*-;=?-~]*[\w/]", re.ASCII)
_ANCHOR = re.compile(r"(\]\((?:[^()#]*\.ipynb)?#)[^()]*")
_TAG = re.compile(r"</?[a-z][^<>]*>")


def faults_of(entry: Message, glossary: Glossary, *, is_passage: bool) -> Iterator[str]:
    """A passage is part of a lesson. Any other text is one that code gives to `tr`."""
    if not is_translated(entry):
        yield "Translate it."
        return
    if entry.fuzzy:
        yield "Its English has changed. Correct the translation, and remove the mark `fuzzy`."
        return
    forms = [entry.string] if isinstance(entry.string, str) else list(entry.string or ())
    one, many = english_of(entry), entry.id if isinstance(entry.id, str) else entry.id[1]
    is_code = any(note.endswith(KINDS) for note in entry.auto_comments)
    for number, form in enumerate(forms, 1):
        if is_passage:
            yield from _differences("placeholder", _outside_code(many), _outside_code(form))
        else:
            is_last = number == len(forms)
            # An earlier form can be for one thing only, and then needs no number.
            needed = _placeholders(many) if is_last else _placeholders(one) - {"{count}"}
            yield from _format_faults(form, needed & _placeholders(many), entry)
        yield from _markup_faults(many, form)
        if not is_code and _loose_stars(form) > _loose_stars(many):
            yield "Its bold or italics do not close. Move the punctuation out of the stars."
        if is_passage and not is_code and _shape(form) != _shape(many):
            yield "Keep the shape of the English: its heading, its list items or its table cells."
        yield from glossary.departures(many, form, entry)


def _format_faults(form: str, needed: set[str], entry: Message) -> Iterator[str]:
    english = entry.id if isinstance(entry.id, str) else " ".join([*entry.id, "{count}"])
    given, used = _placeholders(english), _placeholders(form)
    yield from _differences("placeholder", Counter(needed | (used & given)), Counter(used))
    if given and _loose_braces(form) - _loose_braces(english):
        yield "It has a brace that is part of no placeholder. Remove it, or double it."


def _markup_faults(english: str, translation: str) -> Iterator[str]:
    for code in sorted(_code_spans(english) - _code_spans(translation)):
        yield f"Keep the code `{code}` as it is."
    # A link to a heading of a lesson changes with that heading. The lesson's own check follows it.
    texts = [_ANCHOR.sub(r"\1", _CODE.sub(" ", text)) for text in (english, translation)]
    yield from _differences("link", *(Counter(set(_LINK.findall(text))) for text in texts))
    yield from _differences("tag", *(Counter(_TAG.findall(text)) for text in texts))


def _differences(kind: str, english: Counter[str], translation: Counter[str]) -> Iterator[str]:
    for missing in sorted(english - translation):
        yield f"Add the {kind} {missing}, as in the English."
    for extra in sorted(translation - english):
        yield f"Remove the {kind} {extra}, which the English does not have."


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text)) - {""}


def _outside_code(text: str) -> Counter[str]:
    return Counter(filter(None, _PLACEHOLDER.findall(_CODE.sub(" ", text))))


def _loose_braces(text: str) -> Counter[str]:
    return Counter(re.findall("[{}]", _PLACEHOLDER.sub("", text)))


def _code_spans(text: str) -> set[str]:
    """A translation may repeat a name or add one, where English has a word such as "it"."""
    return {" ".join((span[2] or span[3]).split()) for span in _CODE.finditer(text)}


def _loose_stars(markdown: str) -> int:
    """The stars that CommonMark shows as stars, as in `**回边。**它`."""
    parts = (part for block in PARSER.parse(markdown) for part in block.children or [])
    return sum(part.content.count("*") for part in parts if part.type == "text")


def _shape(markdown: str) -> list[str]:
    blocks: list[Token] = PARSER.parse(markdown)
    # A row with too few cells is filled up with empty ones.
    return [block.tag for block in blocks if block.type != "inline" or block.content]
