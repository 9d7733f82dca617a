"""A replacement for the `re2` module where it cannot be installed, as in a browser.

cel-python needs `re2` only for `matches`. This module runs the usual patterns on Python's `re`,
with the meaning that they have in RE2. It refuses the rest, so a result is never different.
"""

import re

from kit.text.translation import tr

error = re.error

# In RE2 these are ASCII only. Each ends with a range, so that a `-` after it stays a character.
_SETS = {"d": "0-9", "s": r" \f\r\t-\n", "w": "_0-9A-Za-z"}
_ANCHORS = {"$": r"\Z", r"\z": r"\Z", r"\A": r"\A", r"\b": r"(?a:\b)"}
_TOKEN = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|\(\?(?:i\)|s\)|P<|.)|\{,|[*+?}]\+|.", re.S)
_SAME_GROUPS = ("(?:", "(?P<", "(?i)", "(?s)")


def search(pattern: str, text: str) -> re.Match[str] | None:
    """Like `re2.search`. Raises NotImplementedError for a pattern that needs the real RE2."""
    try:
        return re.search(_TOKEN.sub(_translate, pattern), text)
    except re.error as fault:
        raise NotImplementedError(
            tr(
                "The pattern {pattern!r} cannot be used here, where RE2 is not installed: "
                "{fault}. Write a simpler pattern, or use a Python function in place of CEL.",
                pattern=str(pattern),
                fault=fault.msg,
            )
        ) from None


def _translate(match: re.Match[str]) -> str:
    token = match.group()
    if token in _ANCHORS:
        return _ANCHORS[token]
    if token.startswith("[") and "[:" not in token[1:]:
        return re.sub(r"\\.", lambda escape: _escape_in_set(escape.group()), token)
    if token.startswith("\\") and (members := _SETS.get(token[1:].lower())):
        return f"[{members}]" if token.islower() else f"[^{members}]"
    if token.startswith("\\"):
        return _escape_in_set(token)
    if len(token) == 1 or token in _SAME_GROUPS:
        return token
    raise re.error(tr("{token} is not supported", token=token))


def _escape_in_set(escape: str) -> str:
    letter = escape[1:]
    if letter.isalnum() and letter not in "dswfnrtx":
        raise re.error(tr("{token} is not supported", token=escape))
    return _SETS.get(letter, escape)
