"""Find the terms that a translation does not give as the glossary does."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message

from kit.course.translating.catalogs import english_of, read_catalog

EXEMPTION = "not a term:"  # In a translator's comment, before one or more terms.

_NOT_PROSE = re.compile(
    r"""(`+).*?\1 | <code>.*?</code> | <[^<>]*> | \{[^{}]*\} | \]\([^)]*\) | "[^"\n]*"
    | (?<![\w-])(?:%+|--)[\w-]+  # A magic or an option.
    | \w*(?:[./:]\w+)+ | \w+[(\[=/]  # A path, or code without backticks.
    """,
    re.VERBOSE | re.DOTALL,
)


class Glossary:
    """Each English term with its translation. `|` separates forms of which any one will do."""

    def __init__(self, *files: Path) -> None:
        self._words = {
            english_of(entry).lower(): str(entry.string)
            for file in files
            for entry in read_catalog(file)
            if entry.id and entry.string and not entry.fuzzy
        }
        longest_first = sorted(self._words, key=len, reverse=True)
        self._patterns = {term: _pattern(term) for term in longest_first}

    def departures(self, english: str, translation: str, entry: Message) -> Iterator[str]:
        exempt = set(_exempt_terms(entry))
        rest = _NOT_PROSE.sub("_", english)
        for term, pattern in self._patterns.items():
            uses = list(pattern.finditer(rest))
            if not uses:
                continue
            is_term = term not in exempt and not all(_is_name(use, translation) for use in uses)
            forms = [form.strip().casefold() for form in self._words[term].split("|")]
            if is_term and not any(form in translation.casefold() for form in forms):
                yield (
                    f"Translate the term {term!r} as {self._words[term]!r}. If the word is not "
                    f"that term here, add the comment `# {EXEMPTION} {term}`."
                )
            rest = pattern.sub("_", rest)  # "step limit" is no use of "step".


def _pattern(term: str) -> re.Pattern[str]:
    words = r"\s+".join(map(re.escape, term.split()))
    plural = f"{words[:-1]}ies" if term.endswith("y") else f"{words}e?s"
    return re.compile(rf"\b(?:{words}|{plural})\b", re.IGNORECASE)


def _is_name(use: re.Match[str], translation: str) -> bool:
    """A word with a capital inside a sentence, such as the class Router, can stay as it is."""
    is_inside = bool(re.search(r"[a-z,] $", use.string[: use.start()]))
    return is_inside and use[0][0].isupper() and use[0] in translation


def _exempt_terms(entry: Message) -> Iterator[str]:
    for comment in entry.user_comments:
        for term in comment.lower().partition(EXEMPTION)[2].split(","):
            yield term.strip(" .")
