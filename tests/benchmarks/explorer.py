"""From a key press on a slider to the changed picture, in JupyterLab in Chromium.

The contenders take turns, so that a busy moment costs them all alike.
"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from tests.browser.chromium import chromium, new_page
from tests.browser.lab import Lab
from tests.browser.server import kit_lab

PRESSES = 60
WARM_UP = 6

SET_UP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from tests.benchmarks.contenders import *
"""
CELLS = {
    "A bare slider that sets one HTML widget": "bare_slider()",
    "explore, the refund flow": "refund_explorer()",
    "explore, with steps, why and findings": "refund_explorer('steps', 'why', 'findings')",
    "explore, 50 nodes": "large_explorer()",
    "interact + LangGraph + a new layout": "interact_with_langgraph()",
}

# Every contender shows "finish" at 100 and "review" at 101, in the same change as its picture.
TIME_NEXT_PRESS = """(output, word) => {
    window.timing = new Promise((done, fail) => {
        setTimeout(() => fail(new Error(`"${word}" never came: ${output.innerText}`)), 20000);
        let pressed;
        const note = () => { pressed = performance.now() };
        output.addEventListener("keydown", note, { once: true, capture: true });
        const watcher = new MutationObserver(() => {
            if (!output.textContent.includes(word)) return;
            watcher.disconnect();
            done(performance.now() - pressed);
        });
        watcher.observe(output, { subtree: true, childList: true, characterData: true });
    });
}"""


def press(lab, cell, upwards):
    output = lab.output(cell)
    handle = output.locator(".noUi-handle").first
    handle.scroll_into_view_if_needed()
    handle.focus()
    lab.page.wait_for_timeout(60)  # Until the last press has settled.
    output.evaluate(TIME_NEXT_PRESS, "→ review" if upwards else "→ finish")
    lab.page.keyboard.press("ArrowRight" if upwards else "ArrowLeft")
    return lab.page.evaluate("window.timing")


def measure(lab):
    lab.open_cells(SET_UP, *CELLS.values())
    lab.run_all()
    times = {name: [] for name in CELLS}
    for cell in range(1, len(CELLS) + 1):
        expect(lab.output(cell)).to_contain_text("→ finish")
    for turn in range(WARM_UP + PRESSES):
        for cell, name in enumerate(CELLS, 1):
            times[name].append(press(lab, cell, upwards=turn % 2 == 0))
    lab.shut_down()
    return {name: median(each[WARM_UP:]) for name, each in times.items()}


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        kit_lab(Path(home)) as server,
        chromium() as browser,
        new_page(browser) as page,
    ):
        medians = measure(Lab(page, server))
    bare, *_, peer = medians.values()
    print(f"{f'Median of {PRESSES} presses':46}{'ms':>6}{'÷ bare':>9}{'÷ interact':>12}")
    for name, taken in medians.items():
        print(f"{name:46}{taken:6.1f}{taken / bare:9.2f}{taken / peer:12.2f}")


if __name__ == "__main__":
    main()
