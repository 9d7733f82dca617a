"""The explorers of this kernel. Running a cell again closes those that it made before."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from kit.view.explorer.explore import Explorer


class Origin(NamedTuple):
    """Which run of which cell made an explorer."""

    cell: str
    run: int


explorers: "dict[Explorer, Origin | None]" = {}


def enter(explorer: "Explorer") -> None:
    origin = explorers[explorer] = _origin()
    for other, theirs in list(explorers.items()):
        if origin and theirs and theirs.cell == origin.cell and theirs.run != origin.run:
            other.close()


def leave(explorer: "Explorer") -> None:
    """Close the widgets inside it, but not one that another explorer or a variable still holds."""
    explorers.pop(explorer, None)
    shell = _shell()
    variables = shell.user_ns.values() if shell else ()
    holders = [*explorers, *(each for each in variables if isinstance(each, widgets.Widget))]
    held = {part for each in holders if each is not explorer for part in _family(each)}
    for part in list(_family(explorer)):
        if part is not explorer and part not in held:
            part.close()


def _family(widget: Any) -> Iterator[Any]:
    yield widget
    yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
    if widget.comm is not None:
        for child in getattr(widget, "children", ()):
            yield from _family(child)


def _origin() -> Origin | None:
    shell = _shell()
    if shell is None:
        return None
    request = getattr(shell, "parent_header", {})
    sources = shell.history_manager.input_hist_raw
    # Not every front end gives its cells an id. There, a cell is known by its text.
    return Origin(request.get("metadata", {}).get("cellId") or sources[-1], len(sources))


def _shell() -> Any:
    return get_ipython()
