"""A whole picture as SVG: bare for the explorer to restyle, or complete in itself for a file."""

import re
from collections.abc import Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element, fromstring

from kit.engine.outline import Box, Shape, walk
from kit.view.picture import shapes
from kit.view.picture.highlights import Marks
from kit.view.picture.layout import Layout
from kit.view.picture.legend import ROW, legend
from kit.view.picture.markup import number, tag, text_width, web, written

Caption = tuple[str, str]  # A CSS class, and a text to write under the picture.

_MARGIN = 22
_NARROWEST = 280
_COLUMN = 690
_LINE = 20


def bare(layout: Layout) -> str:
    """The graph and its legend, for a page that has the stylesheet."""
    return written(_picture(layout, {}, []))


def complete(layout: Layout | None, marks: Marks, captions: Sequence[Caption], title: str) -> str:
    """A picture with its own background and styles. Without a layout, the captions alone."""
    picture = _picture(layout, marks, captions)
    width, height = (float(picture.attrib[side]) for side in ("width", "height"))
    if width > _COLUMN:  # A notebook would cut a wider one off, not shrink it.
        scale = max(_COLUMN / width, 0.7)
        picture.attrib.update(width=number(width * scale), height=number(height * scale))
    picture.insert(0, tag("rect", "ww-paper", width=width, height=height, rx=8))
    picture.insert(0, tag("style", "", _styles_for(picture)))
    picture.insert(0, tag("title", "", title))
    for element in picture.iter():
        element.attrib.pop("data-id", None)
    return written(picture)


def _picture(layout: Layout | None, marks: Marks, captions: Sequence[Caption]) -> Element:
    longest = max((text_width(text, 13) for _, text in captions), default=0)
    inner = max(layout.width if layout else 0, min(longest, 560), _NARROWEST)
    width, y = inner + 2 * _MARGIN, 8.0
    parts = []
    if layout:
        parts.append(_moved(_graph(layout, marks), (width - layout.width) / 2, _MARGIN))
        y = _MARGIN + layout.height + 24
        for row in legend(layout.outline, width):
            parts.append(_moved(row, 0, y + 8))
            y += ROW
    for classes, text in captions:
        fitting = int(len(text) * inner / max(text_width(text, 13), 1))
        for line in wrap(text, max(fitting, 1)):
            y += _LINE
            parts.append(tag("text", classes, line, x=width / 2, y=y - 4))
    size = {"width": round(width), "height": round(y + (12 if captions else 4))}
    return tag(
        "svg",
        "ww-picture ww-ran"
        if any("ww-lit" in mark.classes for mark in marks.values())
        else "ww-picture",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 {width} {height}".format(**size),
        **size,
    )


def _graph(layout: Layout, marks: Marks) -> Element:
    members, rects = list(walk(layout.outline.members)), layout.rects
    parts = [
        *(shapes.box(each, rects[each.id]) for each in members if isinstance(each, Box)),
        *(shapes.arrow(each, layout.curves[each.id]) for each in layout.outline.arrows),
        *(shapes.title(each, rects[each.id]) for each in members if isinstance(each, Box)),
        *(shapes.node(each, rects[each.id]) for each in members if isinstance(each, Shape)),
    ]
    for part in parts:
        if mark := marks.get(part.get("data-id", "")):
            part.set("class", f"{part.get('class')} {mark.classes}")
    badges = [fromstring(mark.badges) for mark in marks.values() if mark.badges]
    return tag("g", "", *parts, tag("g", "ww-badges", *badges))


def _moved(element: Element, x: float, y: float) -> Element:
    element.set("transform", f"translate({number(x)} {number(y)})")
    return element


def _styles_for(picture: Element) -> str:
    """The rules that this picture needs, with plain colours: not every viewer knows variables."""
    used = {name for element in picture.iter() for name in element.get("class", "").split()}
    light = dict(reversed(re.findall(r"(--[\w-]+): (.+);", web("picture/palette.css"))))
    css = re.sub(r"/\*.*?\*/", "", web("picture/picture.css"), flags=re.DOTALL)
    css = re.sub(r"var\((.+?)\)", lambda found: light[found[1]], css)
    rules = []
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]+)\}", css):
        wanted = [s for s in selectors.split(",") if used >= set(re.findall(r"\.([\w-]+)", s))]
        if wanted:
            rules.append(f"{','.join(wanted)}{{{body}}}")
    return re.sub(r"\s*([{}:;,>])\s*", r"\1", "".join([*rules, web("picture/night.css")])).strip()
