"""Write an outline as a Mermaid flowchart."""

import re
from collections.abc import Iterable, Iterator

from kit.diagram.outline import Box, Outline, Shape
from kit.text.names import END, START
from kit.text.translation import tr

_MERMAID = {
    "static": "-->",
    "barrier": "==>",
    "conditional": "-.->",
    "command": "-.->",
    "send": "-.->",
}
# Mermaid reads labels as Markdown, where an underscore is harmless only inside a word.
_SIGN = re.compile(r"[^\w ]|(?<![^\W_])_|_(?![^\W_])")


def mermaid(outline: Outline) -> str:
    """An outline as a Mermaid flowchart."""
    lines = list(_mermaid_members(outline.members))
    for arrow in outline.arrows:
        label = arrow.edge.label or ("Send" if arrow.sends else "")
        caption = f"|{_mermaid_text(label)}|" if label else ""
        lines.append(f"{arrow.tail} {_MERMAID[arrow.edge.kind]}{caption} {arrow.head}")
    return "\n    ".join(["flowchart TD", *lines])


def _mermaid_members(members: Iterable[Shape | Box]) -> Iterator[str]:
    for member in members:
        if isinstance(member, Box):
            yield f"subgraph {member.id}[{_mermaid_text(member.title)}]"
            yield from (f"    {line}" for line in _mermaid_members(member.members))
            yield "end"
        elif member.name in (START, END) or member.is_join:
            yield f"{member.id}([{_mermaid_text(member.label)}])"
        elif member.decides:
            yield f"{member.id}{{{_mermaid_text(member.name)}}}"
        else:
            name = member.name
            text = _mermaid_text(tr("{node} (deferred)", node=name) if member.is_deferred else name)
            yield f"{member.id}[[{text}]]" if member.is_worker else f"{member.id}[{text}]"


def _mermaid_text(text: str) -> str:
    """Text that Mermaid shows as it is: quoted, with its signs written as entities."""
    escaped = _SIGN.sub(lambda sign: f"#{ord(sign[0])};", text)
    return f'"{escaped or " "}"'
