"""The site beside a bare JupyterLite site: `python -m tests.benchmarks.site [ROUNDS]`.

Each round opens both in a new Chromium with an empty cache. It times the wait for the start page's
first live explorer, and for the result of `1 + 1` on the bare site. Exits 1 if a target is missed.
To measure a site that is already built, name its folder in WHICHWAY_SITE.
"""

import hashlib
import json
import os
import sys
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

MOST_RATIO = 1.5
MOST_MEGABYTES = 20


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


def first_explorer(learner):
    learner.open()
    learner.run_down_to("explore(")
    learner.output("explore(").locator(".jupyter-widgets .ww-node.ww-lit").first.wait_for()


def first_cell(learner):
    learner.open("bare.ipynb")
    learner.run(0)
    learner.output(0).get_by_text("2", exact=True).wait_for()


def measure(folder, visit):
    """The seconds that a first visit takes, and the megabytes that it loads."""
    with serve(folder) as site, chromium() as browser, new_page(browser) as page:
        began = perf_counter()
        visit(Learner(page, site))
        return perf_counter() - began, site.gzipped_megabytes()


def main(rounds=5):
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        course, bare = Path(os.environ.get("WHICHWAY_SITE", scratch / "course")), scratch / "bare"
        if not course.exists():
            build_site(read_course(), course)
        build_bare_site(bare, scratch)
        results = [
            (*measure(course, first_explorer), *measure(bare, first_cell)) for _ in range(rounds)
        ]
    seconds, megabytes, bare_seconds, bare_megabytes = map(median, zip(*results, strict=True))
    print(f"the first live explorer   {seconds:5.1f} s, {megabytes:.1f} MB gzipped")
    print(f"a bare site's first cell  {bare_seconds:5.1f} s, {bare_megabytes:.1f} MB gzipped")
    print(f"ratio of the times        {seconds / bare_seconds:.2f}")
    return seconds / bare_seconds > MOST_RATIO or megabytes >= MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
