"""Draw a graph, or a run on its graph."""

import os
from collections.abc import Sequence
from pathlib import Path

from kit.diagram.ascii import ascii_diagram
from kit.diagram.mermaid import mermaid
from kit.diagram.outline import outline_of
from kit.record.atomic import write_atomically
from kit.record.file.masked import without_secrets
from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.text.names import join_items, join_names
from kit.text.translation import tr
from kit.view.picture.dot import dot_source
from kit.view.picture.geometry import Direction
from kit.view.picture.highlights import Highlighter
from kit.view.picture.layout import lay_out
from kit.view.picture.nested_steps import edges_taken, flatten_steps
from kit.view.picture.placing import NoPicture
from kit.view.picture.result_line import ResultLine, describe_result
from kit.view.picture.svg import Caption, standalone_svg

_FORMATS = {".svg": "svg", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid"}


class Picture:
    """A picture that a notebook can show. `svg`, `dot` and `mermaid` give it as text."""

    def __init__(self, subject: Wiring | Run) -> None:
        self._run = subject if isinstance(subject, Run) else None
        self._wiring = subject.wiring if isinstance(subject, Run) else subject
        self._outline = outline_of(self._wiring, edges_taken(self._run) if self._run else ())

    @property
    def svg(self) -> str:
        """A picture to share, with secrets masked. Raises ValueError if it cannot be drawn."""
        masked = self._masked()
        return masked._drawn(masked._captions())

    @property
    def upright_svg(self) -> str:
        """Like `svg`, but from top to bottom and with no captions, so that it fits a phone."""
        return self._masked()._drawn([], "TB")

    @property
    def dot(self) -> str:
        """Source for Graphviz."""
        return dot_source(self._outline)

    @property
    def mermaid(self) -> str:
        """Source for Mermaid, which GitHub and JupyterLab draw in Markdown."""
        return mermaid(self._outline)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format that its name ends with: .svg, .dot or .mmd."""
        file = Path(path)
        if file.suffix.lower() not in _FORMATS:
            raise ValueError(
                tr(
                    "Cannot tell a format from the name {name!r}. End it with {endings}.",
                    name=file.name,
                    endings=join_names([".svg", ".dot", ".mmd"], "or"),
                )
            )
        text: str = getattr(self, _FORMATS[file.suffix.lower()])
        write_atomically(file.expanduser(), (text.rstrip("\n") + "\n").encode())

    def _masked(self) -> "Picture":
        return Picture(without_secrets([self._run])[0]) if self._run else self

    def _drawn(self, captions: Sequence[Caption], direction: Direction | None = None) -> str:
        layout = lay_out(self._outline, direction)
        highlights = Highlighter(layout).advance(flatten_steps(self._run)) if self._run else {}
        title = (
            repr(self._run)
            if self._run
            else tr("Graph of {nodes}", nodes=join_items(self._wiring.names))
        )
        return standalone_svg(layout, highlights, captions, title.strip("<>"))

    def _captions(self) -> Sequence[Caption]:
        return captions_of(describe_result(self._run)) if self._run else []

    def _repr_svg_(self) -> str:
        try:
            return self._drawn(self._captions())
        except NoPicture as refusal:
            return standalone_svg(
                None, {}, [*self._captions(), ("ww-aside", str(refusal))], tr("Note")
            )

    def __repr__(self) -> str:
        return str(describe_result(self._run)) if self._run else ascii_diagram(self._wiring)


def captions_of(result: ResultLine) -> list[Caption]:
    """Return the lines of text that stand under the picture of a run."""
    return [("ww-caption", result.line), ("ww-aside", result.detail), ("ww-aside", result.usage)]
