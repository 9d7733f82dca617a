"""Keep track of the open explorers. Running a cell again closes those that it made before."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import ipywidgets as widgets
from IPython.core.getipython import get_ipython


class CellRun(NamedTuple):
    """The cell that made an explorer, and which execution of that cell it was."""

    cell: str
    run: int


explorers: dict[widgets.Widget, CellRun | None] = {}


def register(explorer: widgets.Widget) -> None:
    """Add an explorer, and close those from earlier executions of the same cell."""
    origin = explorers[explorer] = _current_cell_run()
    for other, theirs in list(explorers.items()):
        if origin and theirs and theirs.cell == origin.cell and theirs.run != origin.run:
            other.close()


def unregister(explorer: widgets.Widget) -> None:
    """Remove an explorer and close its widgets, except those that are still used elsewhere."""
    explorers.pop(explorer, None)
    shell = _shell()
    variables = shell.user_ns.values() if shell else ()
    holders = [*explorers, *(each for each in variables if isinstance(each, widgets.Widget))]
    held = {part for each in holders if each is not explorer for part in _widget_tree(each)}
    for part in list(_widget_tree(explorer)):
        if part is not explorer and part not in held:
            part.close()


def _widget_tree(widget: Any) -> Iterator[Any]:
    """Yield a widget, its layout and style, and all widgets inside it."""
    yield widget
    yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
    if widget.comm is not None:
        for child in getattr(widget, "children", ()):
            yield from _widget_tree(child)


def _current_cell_run() -> CellRun | None:
    shell = _shell()
    if shell is None:
        return None
    request = getattr(shell, "parent_header", {})
    sources = shell.history_manager.input_hist_raw
    # Not every front end gives its cells an id. There, a cell is known by its text.
    return CellRun(request.get("metadata", {}).get("cellId") or sources[-1], len(sources))


def _shell() -> Any:
    return get_ipython()
