"""Write an explorer's first run as text and as a picture, which a saved notebook keeps."""

from kit.record.stored import Values
from kit.text.values import format_value
from kit.view.explorer.graph_source import RunOrRefusal
from kit.view.explorer.page_data import PageBuilder
from kit.view.picture import svg
from kit.view.picture.draw import captions_of
from kit.view.picture.highlights import Highlighter
from kit.view.picture.nested_steps import flatten_steps

RUN_CELL_HINT = "Run this cell for the live explorer."


def static_output(
    values: Values, run_or_refusal: RunOrRefusal, page_builder: PageBuilder
) -> dict[str, str]:
    """Return the outputs by MIME type. The text is the same on any machine, for nbval."""
    inputs = ", ".join(f"{name}={format_value(value, 60)}" for name, value in values.items())
    found = page_builder.findings(run_or_refusal.run)
    lines = [f"Explorer: {inputs}", str(run_or_refusal.result)]
    if run_or_refusal.run and "findings" in page_builder.show:
        codes = [f"{each.code} at {each.place}" for each in found]
        lines.append(f"Findings: {', '.join(codes) or 'none'}")

    highlights, captions = {}, []
    if "predict" not in page_builder.show:  # Or else the picture would give the answer away.
        captions = captions_of(run_or_refusal.result)
        if page_builder.layout and run_or_refusal.run:
            highlights = Highlighter(page_builder.layout).advance(
                flatten_steps(run_or_refusal.run), found
            )
    captions += [("ww-aside", text) for text in (page_builder.note, inputs, RUN_CELL_HINT)]
    picture = svg.standalone_svg(
        page_builder.layout, highlights, captions, "The explorer, before it is run"
    )
    return {"text/plain": "\n".join(lines), "image/svg+xml": picture}
