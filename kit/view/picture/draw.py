"""Draw a graph, or a run on its graph."""

import os
from collections.abc import Sequence
from pathlib import Path

from kit.engine.diagram import mermaid
from kit.engine.graph import CompiledGraph
from kit.engine.outline import outline_of
from kit.engine.record import Run
from kit.text.names import join_names
from kit.view.picture.dot import dot_source
from kit.view.picture.highlights import Highlighter
from kit.view.picture.layout import TooLarge, lay_out
from kit.view.picture.nested_steps import edges_taken, flatten_steps
from kit.view.picture.result_line import ResultLine, describe_result
from kit.view.picture.svg import Caption, standalone_svg

_FORMATS = {".svg": "svg", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid"}


def draw(subject: CompiledGraph | Run, /) -> "Picture":
    """Draw a compiled graph, or a run with its path lit."""
    if not isinstance(subject, (CompiledGraph, Run)):
        raise TypeError(
            f"draw takes a compiled graph or a run, and was given a {type(subject).__name__}. "
            "Pass builder.compile(), or graph.run(...)."
        )
    return Picture(subject)


class Picture:
    """A picture that a notebook can show. `svg`, `dot` and `mermaid` give it as text."""

    def __init__(self, graph_or_run: CompiledGraph | Run) -> None:
        self._graph_or_run = graph_or_run
        self._run = graph_or_run if isinstance(graph_or_run, Run) else None
        self._outline = outline_of(graph_or_run.wiring, edges_taken(self._run) if self._run else ())

    @property
    def svg(self) -> str:
        """A picture that needs no other file. Raises ValueError for a graph that is too large."""
        layout = lay_out(self._outline)
        highlights = Highlighter(layout).advance(flatten_steps(self._run)) if self._run else {}
        return standalone_svg(
            layout, highlights, self._captions(), repr(self._graph_or_run).strip("<>")
        )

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
                f"Cannot tell a format from the name {file.name!r}. "
                f"End it with {join_names(['.svg', '.dot', '.mmd'], 'or')}."
            )
        text: str = getattr(self, _FORMATS[file.suffix.lower()])
        file.write_text(text.rstrip("\n") + "\n", encoding="utf-8", newline="\n")

    def _captions(self) -> Sequence[Caption]:
        return captions_of(describe_result(self._run)) if self._run else []

    def _repr_svg_(self) -> str:
        try:
            return self.svg
        except TooLarge as refusal:
            return standalone_svg(None, {}, [*self._captions(), ("ww-aside", str(refusal))], "Note")

    def __repr__(self) -> str:
        if isinstance(self._graph_or_run, Run):
            return str(describe_result(self._graph_or_run))
        return self._graph_or_run.get_graph().draw_ascii()


def captions_of(result: ResultLine) -> list[Caption]:
    """Return the two lines of text that stand under the picture of a run."""
    return [("ww-caption", result.line), ("ww-aside", result.detail)]
