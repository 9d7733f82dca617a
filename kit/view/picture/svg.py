"""Put the graph, its legend and its captions together as one SVG picture."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, fromstring

from kit.diagram.outline import Box, Shape, walk
from kit.text.translation import language_tag
from kit.view.picture import shapes
from kit.view.picture.geometry import Layout
from kit.view.picture.highlights import Highlights
from kit.view.picture.legend import ROW, legend
from kit.view.picture.markup import format_number, tag, to_markup
from kit.view.picture.text_width import text_width, wrap_text
from kit.view.picture.web_files import read_web_files

Caption = tuple[str, str]  # A CSS class, and a text to write under the picture.

_MARGIN = 22
_MIN_WIDTH = 280
_NOTEBOOK_WIDTH = 690
_LINE_HEIGHT = 20


def bare_svg(layout: Layout) -> str:
    """Draw the graph and its legend without styles, for a page that has the stylesheet."""
    return to_markup(_picture(layout, {}, []))


def bare_picture(layout: Layout, highlights: Highlights) -> Element:
    """The same with highlights, to put into a page."""
    return _picture(layout, highlights, [])


def standalone_svg(
    layout: Layout | None, highlights: Highlights, captions: Sequence[Caption], title: str
) -> str:
    """Draw a picture with its own background and styles. With no layout, draw only captions."""
    picture = _picture(layout, highlights, captions)
    width, height = (float(picture.attrib[side]) for side in ("width", "height"))
    if width > _NOTEBOOK_WIDTH:  # A notebook would cut a wider one off, not shrink it.
        scale = max(_NOTEBOOK_WIDTH / width, 0.7)
        picture.attrib.update(
            width=format_number(width * scale), height=format_number(height * scale)
        )
    picture.insert(0, tag("rect", "ww-paper", width=width, height=height, rx=8))
    picture.set("xml:lang", language_tag())
    picture.insert(0, tag("style", "", _styles_for(picture)))
    picture.insert(0, tag("title", "", title))
    for element in picture.iter():
        element.attrib.pop("data-id", None)
    return to_markup(picture)


def _picture(layout: Layout | None, highlights: Highlights, captions: Sequence[Caption]) -> Element:
    """Stack the graph, the legend and the captions in one `svg` element."""
    longest = max((text_width(text, 13) for _, text in captions), default=0)
    inner = max(layout.width if layout else 0, min(longest, 560), _MIN_WIDTH)
    width, y = inner + 2 * _MARGIN, 8.0
    parts = []
    if layout:
        parts.append(_translate(_graph(layout, highlights), (width - layout.width) / 2, _MARGIN))
        y = _MARGIN + layout.height + 32  # Leaves room for two flags under a node.
        for row in legend(layout.outline, width):
            parts.append(_translate(row, 0, y + 8))
            y += ROW
    for classes, text in captions:
        for line in wrap_text(text, 13, inner):
            y += _LINE_HEIGHT
            parts.append(tag("text", classes, line, x=width / 2, y=y - 4))
    size = {"width": round(width), "height": round(y + (12 if captions else 4))}
    return tag(
        "svg",
        "ww-picture ww-ran"
        if any("ww-lit" in highlight.classes for highlight in highlights.values())
        else "ww-picture",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 {width} {height}".format(**size),
        **size,
    )


def _graph(layout: Layout, highlights: Highlights) -> Element:
    """Draw the boxes, arrows and nodes, from back to front, with their highlights."""
    members, rects = list(walk(layout.outline.members)), layout.rects
    parts = [
        *(shapes.box(each, rects[each.id]) for each in members if isinstance(each, Box)),
        *(shapes.arrow(each, layout.curves[each.id]) for each in layout.outline.arrows),
        *(shapes.title(each, rects[each.id]) for each in members if isinstance(each, Box)),
        *(shapes.node(each, rects[each.id]) for each in members if isinstance(each, Shape)),
    ]
    for part in parts:
        if highlight := highlights.get(part.get("data-id", "")):
            part.set("class", f"{part.get('class')} {highlight.classes}")
    badges = [fromstring(highlight.badges) for highlight in highlights.values() if highlight.badges]
    return tag("g", "", *parts, tag("g", "ww-badges", *badges))


def _translate(element: Element, x: float, y: float) -> Element:
    element.set("transform", f"translate({format_number(x)} {format_number(y)})")
    return element


def _styles_for(picture: Element) -> str:
    """Return the CSS that this picture needs. Colours replace variables, for simple viewers."""
    used = {name for element in picture.iter() for name in element.get("class", "").split()}
    # The first value of each variable is the one for the light theme.
    colours = dict(
        reversed(re.findall(r"(--[\w-]+): (.+);", read_web_files("picture/palette.css")))
    )
    css = read_web_files("picture/picture.css", "picture/languages.css")
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    css = re.sub(r"var\((.+?)\)", lambda found: colours[found[1]], css)
    rules = []
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]+)\}", css):
        wanted = [s for s in selectors.split(",") if used >= set(re.findall(r"\.([\w-]+)", s))]
        if wanted:
            rules.append(f"{','.join(wanted)}{{{body}}}")
    return re.sub(
        r"\s*([{}:;,>])\s*", r"\1", "".join([*rules, read_web_files("picture/night.css")])
    ).strip()
