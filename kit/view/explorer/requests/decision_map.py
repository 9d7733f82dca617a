"""Find the route that a graph takes for each pair of values of two inputs.

Neighbouring values that lead to the same routes are joined into one row or column, called a band.
"""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import isqrt
from typing import Any

from kit.record.stored import Values
from kit.text.translation import tr

MOST_RUNS = 2000


class Axis:
    """One input of the map. `tried` holds the indexes of the settings that are run."""

    def __init__(self, name: str, settings: Sequence[Any]) -> None:
        self.name = name
        self.settings = settings
        self.is_slider = not isinstance(settings[0], tuple)
        self.tried: Sequence[int] = range(len(settings))

    def value(self, at: int) -> Any:
        return self.settings[at] if self.is_slider else self.settings[at][1]

    def sample(self, most: int) -> None:
        """Try only some of a slider's values, evenly spread and with both ends."""
        most, last = max(most, 2), len(self.settings) - 1
        if self.is_slider and most <= last:
            self.tried = [last * at // (most - 1) for at in range(most)]

    def label(self, band: list[int]) -> str:
        if not self.is_slider:
            return str(self.settings[band[0]][0])
        return " – ".join(dict.fromkeys(str(self.value(at)) for at in (band[0], band[-1])))

    def holds(self, band: list[int], value: Any) -> bool:
        """Tell whether a value lies in a band."""
        first, last = self.value(band[0]), self.value(band[-1])
        return bool(first <= value <= last if self.is_slider else first == value)


class DecisionMap:
    """A table of routes, made with about `budget` runs at most.

    If there are more pairs than that, it tries a sample, and then finds each border between two
    routes by binary search.
    """

    def __init__(self, rows: Axis, columns: Axis, route_of: Callable[[Values], str], budget: int):
        self.axes = rows, columns
        self._route_of = route_of
        self._routes: dict[tuple[int, int], str] = {}
        self.is_complete = len(rows.tried) * len(columns.tried) <= budget
        if not self.is_complete:
            smaller, larger = sorted(self.axes, key=lambda axis: (axis.is_slider, len(axis.tried)))
            smaller.sample(isqrt(budget // 8))
            larger.sample(budget // 8 // len(smaller.tried))
            if len(rows.tried) * len(columns.tried) > budget:
                raise ValueError(
                    tr(
                        "A map of {rows} and {columns} would take more than {most:,} "
                        "runs. Pick an input with fewer options.",
                        rows=rows.name,
                        columns=columns.name,
                        most=budget,
                    )
                )
            while self._narrow(rows, budget) | self._narrow(columns, budget):
                pass
        self.bands = self._bands(rows), self._bands(columns)

    def table(self) -> Values:
        """Return the map as plain data for the page."""
        rows, columns = self.bands
        cells = [[self._route(row[0], column[0]) for column in columns] for row in rows]
        routes = list(dict.fromkeys(route for row in cells for route in row))
        return {
            "names": [axis.name for axis in self.axes],
            "labels": [list(map(axis.label, bands)) for axis, bands in self._axes_with_bands()],
            "routes": routes,
            "cells": [[routes.index(route) for route in row] for row in cells],
            "runs": len(self._routes),
            "isComplete": self.is_complete,
        }

    def cell_of(self, values: Values) -> list[int | None]:
        """Return the row and the column in which these inputs fall."""
        return [
            next((at for at, band in enumerate(bands) if axis.holds(band, values[axis.name])), None)
            for axis, bands in self._axes_with_bands()
        ]

    def values_in(self, cell: Sequence[int]) -> Values:
        """Return a pair of inputs that falls in this cell."""
        sides = zip(self._axes_with_bands(), cell, strict=True)
        return {axis.name: axis.value(bands[at][0]) for (axis, bands), at in sides}

    def _axes_with_bands(self) -> list[tuple[Axis, list[list[int]]]]:
        return list(zip(self.axes, self.bands, strict=True))

    def _route(self, row: int, column: int) -> str:
        if (row, column) not in self._routes:
            places = zip(self.axes, (row, column), strict=True)
            self._routes[row, column] = self._route_of({a.name: a.value(at) for a, at in places})
        return self._routes[row, column]

    def _routes_at(self, axis: Axis, at: int) -> list[str]:
        """Return the routes in one row or one column."""
        rows, columns = self.axes
        if axis is rows:
            return [self._route(at, column) for column in columns.tried]
        return [self._route(row, at) for row in rows.tried]

    def _narrow(self, axis: Axis, budget: int) -> bool:
        """Try the middle of each gap across which the route changes. Was there such a gap?"""
        before = axis.tried
        for low, high in pairwise(before):
            has_room = len(self.axes[0].tried) * len(self.axes[1].tried) < budget
            if (
                has_room
                and high - low > 1
                and self._routes_at(axis, low) != self._routes_at(axis, high)
            ):
                axis.tried = sorted([*axis.tried, (low + high) // 2])
        return axis.tried is not before

    def _bands(self, axis: Axis) -> list[list[int]]:
        """Group a slider's neighbouring values that have the same routes."""
        if not axis.is_slider:
            return [[at] for at in axis.tried]
        return [list(band) for _, band in groupby(axis.tried, lambda at: self._routes_at(axis, at))]
