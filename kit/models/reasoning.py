"""The tags that models put around their reasoning. A JSON object between them is only a draft."""

import re

from kit.models.errors import ReplyError
from kit.text.translation import tr

_NAME = (
    r"(?:\w{1,20}[:_])?"  # As in <seed:think> and <inner_monologue>.
    r"(?:think|thinking|thoughts?|reasoning|reflection|analysis|scratch_?pad|monologue)"
    r"(?:_process)?"
)
OPENING_TAG = (
    rf"<{_NAME}(?:\s[^<>/]{{0,200}})?>|\[think\]|◁think▷"
    r"|<\|begin_of_thought\|>|<\|start_thinking\|>|<\|channel\|>analysis"
)
CLOSING_TAG = (
    rf"</{_NAME}\s?>|\[/think\]|◁/think▷"
    r"|<\|end_of_thought\|>|<\|end_thinking\|>|<\|channel\|>final"
)

_CLOSING = re.compile(CLOSING_TAG, re.IGNORECASE)
_TAG_NAME = re.compile(r"think|thought|reasoning|reflection|analysis|scratch|monologue")
_STRING_OR_TAG = re.compile(
    rf'(?<!\\)"(?:[^"\\\n]|\\.)*"|(?P<opening>{OPENING_TAG})|(?P<closing>{CLOSING_TAG})',
    re.IGNORECASE,
)


def end_of_block(opening: re.Match[str]) -> int:
    """The position after the tag that closes this opening tag."""
    for closing in _CLOSING.finditer(opening.string, opening.end()):
        if _kind(closing) == _kind(opening):
            return closing.end()
    raise ReplyError(tr("The reply opens a {tag} block and never closes it.", tag=opening.group()))


def end_of_unopened_block(text: str, start: int) -> int | None:
    """The position after the next tag, if it is a closing tag. Tags in JSON strings are text."""
    for token in _STRING_OR_TAG.finditer(text, start):
        if token.lastgroup:
            return token.end() if token.lastgroup == "closing" else None
    return None


def _kind(tag: re.Match[str]) -> str:
    """What an opening and a closing tag must share, so that one block may hold another."""
    text = tag.group().lower()
    name = _TAG_NAME.search(text)
    return name.group() if name and "channel" not in text else "channel"
