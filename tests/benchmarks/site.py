"""The site beside a bare JupyterLite site: `python -m tests.benchmarks.site [ROUNDS]`.

Each round opens lesson 1, lesson 14 and the bare site, each in a new Chromium with an empty cache.
It times the wait for the first live explorer, or for the result of `1 + 1`. Exits 1 if a target is
missed. To keep the built sites for the next run, name folders in WHICHWAY_SITE and BARE_SITE.
"""

import hashlib
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from nbformat.v4 import new_code_cell, new_notebook
from packaging.utils import parse_wheel_filename

from kit.catalog.course import read_course
from kit.course.notebooks import write_notebook
from kit.course.site import downloads, jupyterlite
from kit.course.site.build import build_site
from kit.course.site.lessons import KERNELSPEC
from tests.browser.chromium import chromium, new_page
from tests.browser.site.learner import Learner
from tests.browser.site.serving import serve

LESSON_1, LESSON_4, LESSON_14 = (read_course().lesson(number).file for number in ("1", "4", "14"))


def build_bare_site(folder, scratch):
    """JupyterLite as it comes. Only its wheels are served by the site, in place of a CDN."""
    notebook = new_notebook(cells=[new_code_cell("1 + 1")], metadata={"kernelspec": KERNELSPEC})
    write_notebook(scratch / "files" / "bare.ipynb", notebook)
    kernel = {"pyodideUrl": "./python/pyodide.mjs", "disablePyPIFallback": True}
    config = {"litePluginSettings": {jupyterlite.KERNEL_PLUGIN: kernel}}
    jupyterlite.build(scratch / "files", [], config, folder, scratch)

    runtime = folder / "python"
    downloads.fetch_runtime(runtime, scratch)
    lines = downloads.PACKAGES.read_text(encoding="utf-8").partition("# IPython")[2].splitlines()
    wanted = [*(line for line in lines if "==" in line), "comm", "jedi", "parso"]
    pip = [sys.executable, "-m", "pip", "download", *downloads.PIP_FOR_PYODIDE]
    downloads.run_tool("Downloading", *pip, "--dest", runtime, *wanted)
    packages = {entry["name"]: entry for entry in map(lock_entry, runtime.glob("*.whl"))}
    packages["jedi"]["depends"] = ["parso"]
    packages["ipython"]["depends"] = sorted(packages.keys() - {"ipython", "micropip", "comm"})
    lock_file = runtime / "pyodide-lock.json"
    lock = json.loads(lock_file.read_bytes()) | {"packages": packages}
    lock_file.write_text(json.dumps(lock), encoding="utf-8")


def lock_entry(wheel):
    name, version, *_ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [],
        "depends": [],
    }


def first_explorer(learner, lesson):
    learner.open(lesson)
    learner.run_down_to("explore(")
    learner.output("explore(").locator(".jupyter-widgets .ww-node.ww-lit").first.wait_for()


def first_cell(learner, notebook):
    learner.page.goto(f"{learner.site.url}lab/?path={notebook}")  # Its front page drops the path.
    learner.wait_until_open(notebook)
    learner.run(0)
    learner.output(0).get_by_text("2", exact=True).wait_for()


@contextmanager
def new_learner(folder):
    with serve(folder) as site, chromium() as browser, new_page(browser) as page:
        yield Learner(page, site)


def measure(folder, visit, notebook):
    """The seconds that a first visit takes, and the megabytes that it loads."""
    with new_learner(folder) as learner:
        began = perf_counter()
        visit(learner, notebook)
        return perf_counter() - began, learner.site.gzipped_megabytes()


def files_sent_again(folder):
    """How many files a second lesson downloads again, and how many it and a second visit do."""
    with new_learner(folder) as learner:
        first_explorer(learner, LESSON_1)
        learner.switch_to(LESSON_4)
        after_second_lesson = len(learner.site.sent_again())
        learner.page.goto("about:blank")
        first_explorer(learner, LESSON_1)
        return after_second_lesson, len(learner.site.sent_again())


def main(rounds=3):
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        course = Path(os.environ.get("WHICHWAY_SITE", scratch / "course"))
        bare = Path(os.environ.get("BARE_SITE", scratch / "bare"))
        if not course.exists():
            build_site(read_course(), course)
        if not bare.exists():
            build_bare_site(bare, scratch)
        visits = {
            "lesson 1's first explorer": (course, first_explorer, LESSON_1),
            "lesson 14's first explorer": (course, first_explorer, LESSON_14),
            "a bare site's first cell": (bare, first_cell, "bare.ipynb"),
        }
        results = [[measure(*visit) for visit in visits.values()] for _ in range(rounds)]
        by_second_lesson, by_second_visit = files_sent_again(course)

    seconds, megabytes = [], []
    for name, measured in zip(visits, zip(*results, strict=True), strict=True):
        times, sizes = zip(*measured, strict=True)
        seconds.append(median(times))
        megabytes.append(median(sizes))
        print(f"{name:28}{seconds[-1]:5.1f} s, {megabytes[-1]:.1f} MB gzipped")
    targets = [
        ("lesson 1's time, in times the bare site's", seconds[0] / seconds[2], 0.7),
        ("lesson 14's time, in times lesson 1's", seconds[1] / seconds[0], 2),
        ("MB that lesson 1 loads", megabytes[0], 20),
        ("MB that lesson 14 adds", megabytes[1] - megabytes[0], 10),
        ("files that a second lesson loads again", by_second_lesson, 0),
        ("files that a second visit loads again", by_second_visit - by_second_lesson, 0),
    ]
    for name, figure, most in targets:
        print(f"{name:44}{figure:5.3g}  (at most {most})")
    return any(figure > most for _, figure, most in targets)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
