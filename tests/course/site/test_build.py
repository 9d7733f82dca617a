"""What `kit site` does apart from downloading. tests/browser/site tests the site itself."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in
from kit.catalog.fresh_copies import outdated_lessons
from kit.course.notebooks import read_notebook, write_notebook
from kit.course.site import build, downloads, jupyterlite
from kit.course.site.kernel import note_versions
from kit.course.site.lessons import copy_for_site, left_out
from kit.course.site.on_demand import BUNDLES
from tests.course import tiny

PYPROJECT = Path(__file__).parents[3] / "pyproject.toml"
PROJECT = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]


@pytest.fixture
def course(tmp_path):
    root = tmp_path / "我的 课程"
    tiny.write(root / "course.toml", "version = 1\n")
    for name, text in tiny.FILES.items():
        tiny.write(root / name.format("double"), text)
    tiny.write(root / "solutions/double/private_checks.py", tiny.PRIVATE_CHECKS)
    for name in ("01_one", "02_two"):
        cells = f"# {name}", f"%%exercise double\n{tiny.STARTER}"
        tiny.write_notebook(root / "notebooks" / f"{name}.ipynb", *cells)
    return read_course(root)


def pins_in(file):
    lines = file.read_text(encoding="utf-8").splitlines()
    return dict(line.split("==") for line in lines if line and not line.startswith("#"))


@pytest.mark.parametrize("extra", ["langgraph", "agent-framework", "agno"])
def test_each_framework_has_a_bundle_with_the_packages_of_its_extra(extra):
    pinned = pins_in(downloads.BUNDLE_LISTS / f"{extra}.txt")
    for needed in map(Requirement, PROJECT["optional-dependencies"][extra]):
        assert pinned[needed.name] in needed.specifier


def test_a_package_has_one_version_in_all_bundles():
    files = [downloads.PACKAGES, *(downloads.BUNDLE_LISTS / f"{each.name}.txt" for each in BUNDLES)]
    pins = {pin for file in files for pin in pins_in(file).items()}
    assert len(pins) == len(dict(pins))


def test_the_site_has_every_package_that_is_declared_for_the_browser():
    pinned, declared = pins_in(downloads.PACKAGES), PROJECT["dependencies"]
    browser = {"sys_platform": "emscripten", "python_version": "3.14"}
    for needed in map(Requirement, declared):
        if not needed.marker or needed.marker.evaluate(browser):
            assert pinned[needed.name] in needed.specifier


@pytest.mark.slow
def test_an_instructors_site_has_nothing_private(course, tmp_path):
    released = copy_for_site(course, tmp_path / "first")
    for copy in (released, copy_for_site(released, tmp_path / "second")):
        files = files_in(copy.root)
        assert "exercises/double/checks.py" in files
        assert [name for name in files if name.startswith("solutions")] == []


@pytest.mark.slow
def test_each_of_a_teachers_files_is_on_the_site_or_is_named(course, tmp_path):
    notebooks = course.root / "notebooks"
    kept = {"lib/__init__.py", "build/a", "site/b", "dist/Untitled.txt", "overrides.json", "c.so"}
    for name in [*kept, ".env", "lib/.keys/a", "lib/__pycache__/a.pyc"]:
        tiny.write(notebooks / name, "{}")
    copy = copy_for_site(course, tmp_path / "copy")
    jupyterlite.build(copy.root / "notebooks", [], {}, tmp_path / "site", tmp_path)
    published = jupyterlite.listed_files(tmp_path / "site")
    assert published == {"01_one.ipynb", "02_two.ipynb", *kept}
    assert list(left_out(notebooks, published)) == [".env", "lib/.keys"]


@pytest.mark.slow
def test_a_name_that_a_site_cannot_serve_is_refused(course, tmp_path):
    tiny.write(course.root / "notebooks/week #1/50%.csv", "")
    with pytest.raises(CourseError, match=r"cannot hold notebooks/week #1/50%\.csv\. Rename it"):
        copy_for_site(course, tmp_path / "copy")


def test_a_second_build_replaces_only_the_files_of_the_first(tmp_path):
    folder = tmp_path / "site"
    for version in ("1", "2"):
        tiny.write(tmp_path / version / "index.html", version)
        tiny.write(tmp_path / version / f"only_in_{version}" / "file", "")
        build._replace(folder, build._earlier_files(folder), tmp_path / version)
        tiny.write(folder / "CNAME", "mine")
    assert set(files_in(folder)) == {"index.html", "only_in_2/file", "CNAME", build.RECORD_FILE}
    assert (folder / "index.html").read_text(encoding="utf-8") == "2"


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("other/notes.txt", "already holds other files"),
        ("other/whichway-site.json", "is damaged, or is from a newer Whichway"),
        ("notebooks/site/notes.txt", "is part of the course itself"),
    ],
)
def test_a_folder_with_other_files_is_refused(course, monkeypatch, file, words):
    monkeypatch.setattr(build, "require_tools", lambda: None)
    tiny.write(course.root / file, "mine")
    with pytest.raises(CourseError, match=words):
        build.build_site(course, (course.root / file).parent)


def test_a_missing_tool_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CourseError, match=r"Install Node\.js"):
        downloads.require_tools()
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)
    with pytest.raises(CourseError, match="--extra site"):
        downloads.require_tools()


def test_the_board_tells_of_a_newer_version_only_for_a_lesson_that_was_kept(course, tmp_path):
    drive = tmp_path / "drive"
    for lesson in course.lessons:
        write_notebook(drive / lesson.file, read_notebook(lesson.path))
    note_versions(drive, course)
    assert outdated_lessons(drive, course) == []

    kept, updated = course.lessons
    for lesson in course.lessons:
        tiny.write_notebook(lesson.path, f"# A newer {lesson.file}")
    write_notebook(drive / updated.file, read_notebook(updated.path))
    note_versions(drive, course)
    assert outdated_lessons(drive, course) == [kept]
