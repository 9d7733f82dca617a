"""The positions and sizes of the parts of a picture, in pixels from the top left corner."""

from typing import Literal, NamedTuple

from kit.diagram.outline import Outline

Direction = Literal["LR", "TB"]
Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def is_near(self, other: "Rect", gap: float = 2) -> bool:
        """Do the two overlap, or come closer than `gap`?"""
        return (
            self.x - gap < other.x + other.width
            and other.x - gap < self.x + self.width
            and self.y - gap < other.y + other.height
            and other.y - gap < self.y + self.height
        )


class Curve(NamedTuple):
    """The line of an arrow, the tip of its head, and the centre of its label."""

    points: list[Point]  # A start, and then three points for each cubic segment.
    tip: Point
    label: Point | None


class Layout(NamedTuple):
    """Where each part of an outline is drawn. `rects` and `curves` are keyed by the part's id."""

    outline: Outline
    direction: Direction
    width: float
    height: float
    rects: dict[str, Rect]
    curves: dict[str, Curve]
