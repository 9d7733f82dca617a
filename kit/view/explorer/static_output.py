"""An explorer's opening run as text and as a picture: what a saved notebook keeps."""

from kit.engine.schema import Values
from kit.text.values import format_value
from kit.view.explorer.graph_source import Attempt
from kit.view.explorer.page_data import Scenes
from kit.view.picture import svg
from kit.view.picture.draw import captions_of
from kit.view.picture.highlights import Marker
from kit.view.picture.nested_steps import moments_of

INVITATION = "Run this cell for the live explorer."


def still_of(values: Values, attempt: Attempt, scenes: Scenes) -> dict[str, str]:
    """The text is the same on any machine, so that nbval can compare it."""
    inputs = ", ".join(f"{name}={format_value(value, 60)}" for name, value in values.items())
    found = scenes.findings(attempt.run)
    lines = [f"Explorer: {inputs}", str(attempt.result)]
    if attempt.run and "findings" in scenes.show:
        codes = [f"{each.code} at {each.place}" for each in found]
        lines.append(f"Findings: {', '.join(codes) or 'none'}")

    marks, captions = {}, []
    if "predict" not in scenes.show:  # Or else the picture would give the answer away.
        captions = captions_of(attempt.result)
        if scenes.layout and attempt.run:
            marks = Marker(scenes.layout).after(moments_of(attempt.run), found)
    captions += [("ww-aside", text) for text in (scenes.note, inputs, INVITATION)]
    picture = svg.complete(scenes.layout, marks, captions, "The explorer, before it is run")
    return {"text/plain": "\n".join(lines), "image/svg+xml": picture}
