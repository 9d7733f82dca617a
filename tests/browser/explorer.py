"""Find and work the parts of an explorer in a cell's output."""

import re
from itertools import pairwise

from playwright.sync_api import expect


def node(output, name):
    return output.locator(f'.ww-node[data-node="{name}"]').first


def part(output, name):
    return output.locator(f"[data-part={name}]")


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def slider(output, name):
    return output.locator(".widget-slider", has_text=name)


def type_number(output, name, number):
    readout = slider(output, name).locator(".widget-readout")
    readout.fill(str(number))
    readout.press("Enter")


def expect_lit(output, *path):
    """Exactly the edges along this path from START are lit, and exactly its nodes."""
    names = ["__start__", *("__end__" if name == "END" else name for name in path)]
    for source, target in pairwise(names):
        edge = f'.ww-lit[data-source="{source}"][data-target="{target}"]'
        expect(output.locator(edge)).to_have_count(1)
        expect(node(output, target)).to_have_class(re.compile("ww-lit"))
    expect(output.locator(".ww-edge.ww-lit")).to_have_count(len(path))
    expect(output.locator(".ww-node.ww-lit")).to_have_count(len(names))
