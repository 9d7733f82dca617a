"""Write an explorer's first run as text and as a picture, which a saved notebook keeps."""

from kit.record.stored import Values
from kit.text.values import format_value
from kit.view.explorer.viewer import Viewer
from kit.view.picture import svg
from kit.view.picture.draw import captions_of
from kit.view.picture.highlights import Highlighter
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.turn_summary import list_turns

RUN_CELL_HINT = "Run this cell for the live explorer."


def static_output(values: Values, viewer: Viewer) -> dict[str, str]:
    """Return the outputs by MIME type. The text is the same on any machine, for nbval."""
    turn, page_builder = viewer.current, viewer.page_builder
    inputs = ", ".join(f"{name}={format_value(value, 60)}" for name, value in values.items())
    found = page_builder.findings(turn.run)
    lines = [f"Explorer: {inputs}" if inputs else "Explorer", *list_turns(viewer.summaries)]
    lines.append(str(turn.result))
    if turn.run and "findings" in page_builder.show:
        codes = [f"{each.code} at {each.place}" for each in found]
        lines.append(f"Findings: {', '.join(codes) or 'none'}")

    highlights, captions = {}, []
    if "predict" not in page_builder.show:  # Otherwise the picture would show the answer.
        captions = captions_of(turn.result)
        if page_builder.layout and turn.run:
            highlights = Highlighter(page_builder.layout).advance(flatten_steps(turn.run), found)
    captions += [("ww-aside", text) for text in (page_builder.note, inputs, RUN_CELL_HINT)]
    picture = svg.standalone_svg(
        page_builder.layout, highlights, captions, "The explorer, before it is run"
    )
    return {"text/plain": "\n".join(lines), "image/svg+xml": picture}
