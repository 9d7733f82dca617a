"""The names START and END, and how a message writes names and lists of names."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import Final, Literal

from kit.text.translation import join_texts, tr, tr_as

Conjunction = Literal["and", "or"]

START: Final = "__start__"
END: Final = "__end__"


def display_name(node: str) -> str:
    """A node's name for a sentence or a picture: `START` in place of `__start__`."""
    return {START: "START", END: "END"}.get(node, node)


def code_name(name: object) -> str:
    """A name as a program writes it: `'review'` in quotes, but `END` without."""
    if isinstance(name, Enum):
        return f"{type(name).__name__}.{name.name}"
    return display_name(name) if isinstance(name, str) and name in (START, END) else repr(name)


def join_words(words: Iterable[str], conjunction: Conjunction = "and") -> str:
    """Write `a, b and c`. A word that is repeated appears once."""
    *rest, last = dict.fromkeys(words) or [tr("nothing")]
    if not rest:
        return last
    if conjunction == "or":
        return tr("{others} or {last}", others=join_items(rest), last=last)
    return tr("{others} and {last}", others=join_items(rest), last=last)


def join_names(names: Iterable[object], conjunction: Conjunction = "and") -> str:
    """Write `'a', 'b' and END`. A name that is repeated appears once."""
    return join_words(map(code_name, names), conjunction)


def join_facts(facts: Iterable[str]) -> str:
    """Write `a was 1 and b was 2`. Some languages join clauses with other words than names."""
    *rest, last = facts
    if not rest:
        return last
    others = join_texts(tr_as("between clauses", ", "), rest)
    return tr("{facts} and {last_fact}", facts=others, last_fact=last)


def join_items(items: Iterable[str]) -> str:
    """Write `a, b, c` in a sentence."""
    return join_texts(tr_as("between items", ", "), items)


def join_sentences(*sentences: str) -> str:
    """Write whole sentences one after another. Chinese has no space between them."""
    first, *others = [sentence for sentence in sentences if sentence] or [""]
    for sentence in others:
        if first[-1].isascii():  # It is an exception's message, or it ends with code.
            first = join_texts(" ", [first, sentence])
        else:
            first = tr("{sentence} {next_sentence}", sentence=first, next_sentence=sentence)
    return first


def step_label(nodes: Iterable[str]) -> str:
    """Write the nodes that ran in one step, such as `search + read ×3`."""
    counts = Counter(map(display_name, nodes))
    return " + ".join(node if count == 1 else f"{node} ×{count}" for node, count in counts.items())


def suggest(wrong: object, valid: Iterable[object]) -> str:
    """A sentence that offers the nearest valid value, or all of them if none is near."""
    from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

    by_spelling = {str(value).casefold(): value for value in valid}
    near = get_close_matches(str(wrong).strip().casefold(), by_spelling, n=1)
    if near == [END]:
        return tr("Did you mean END, without quotes?")
    if near:
        return tr("Did you mean {name}?", name=code_name(by_spelling[near[0]]))
    return tr("Choose from {names}.", names=join_names(by_spelling.values(), "or"))
