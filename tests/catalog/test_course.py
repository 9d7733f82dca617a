import pytest

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import BUNDLED
from kit.catalog.lookup import COURSE_LINK, MANIFEST, find_course, link_to_course
from kit.course.lab import start_url
from tests.course.tiny import RIGHT, add_exercise, write, write_notebook


@pytest.fixture
def root(tmp_path):
    for name in ["01_first", "02_第二 课"]:
        write_notebook(tmp_path / f"课程/notebooks/{name}.ipynb", "# Title")
    return tmp_path / "课程"


def test_without_settings_the_first_lesson_is_the_start(root):
    assert start_url(read_course(root)) == "/lab/tree/01_first.ipynb"


def test_settings_are_read_as_windows_saves_them(root):
    text = 'version = 1\nstart = "第二 课"\n'
    write(root / "course.toml", text, encoding="utf-8-sig", newline="\r\n")
    assert start_url(read_course(root)) == "/lab/tree/02_%E7%AC%AC%E4%BA%8C%20%E8%AF%BE.ipynb"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "course.toml: version is missing."),
        (b"version =", "course.toml: Invalid value"),
        (b"version = true", "version is True"),
        (b"version = 2\nstart = []", "course.toml was written for a newer Whichway."),
        (b"version = 1\nstrat = '1'", "strat is '1': Extra inputs"),
        (b"version = 1\nstart = '9'", "course.toml. There is no lesson '9'."),
        ("version = 1".encode("utf-16"), "course.toml as UTF-8."),
    ],
)
def test_wrong_settings_get_one_line_that_names_the_cause(root, content, words):
    (root / "course.toml").write_bytes(content)
    with pytest.raises(CourseError) as refusal:
        start_url(read_course(root))
    [line] = str(refusal.value).splitlines()
    assert words in line


def test_exercises_may_be_grouped_or_flat_but_a_name_is_used_once(root):
    add_exercise(root, "flat")
    add_exercise(root, "01_first/grouped")
    solutions = {name: each.solution for name, each in read_course(root).exercises.items()}
    assert solutions == {"flat": RIGHT, "grouped": RIGHT}
    add_exercise(root, "01_first/flat")
    with pytest.raises(CourseError, match="Two exercises are called 'flat'"):
        read_course(root).exercise("flat")


def test_a_folder_belongs_to_its_workspace_then_to_a_course_above_then_to_the_bundled_one(root):
    workspace = root / "workspace"
    assert find_course(workspace).root == BUNDLED
    write(root / "course.toml", "version = 1")
    assert find_course(workspace).root == root
    write(workspace / MANIFEST, "{}")
    assert find_course(workspace).root == BUNDLED
    link_to_course(workspace, read_course(root))
    assert find_course(workspace / "inner").root == root
    link_to_course(workspace, read_course())
    assert find_course(workspace).root == BUNDLED


def test_a_link_that_cannot_be_followed_says_how_to_fix_it(root, tmp_path):
    link_to_course(tmp_path, read_course(root))
    root.rename(tmp_path / "moved")
    with pytest.raises(CourseError, match=r"is no longer in .*课程. Name the course again"):
        find_course(tmp_path)
    write(tmp_path / COURSE_LINK, "{")
    with pytest.raises(CourseError, match=r"course.json is damaged"):
        find_course(tmp_path)


@pytest.mark.parametrize(
    ("number", "used"),
    [
        (4, {"questions/04.toml"}),
        (17, {"questions/17.toml", "apps/bike_hire.py", "apps/pizza_shop.py"}),
    ],
)
def test_a_bundled_lesson_brings_only_its_own_questions_and_apps(root, number, used):
    write(root / "course.toml", f"version = 1\nbundled_lessons = [{number}]")
    assert {name for name in read_course(root).workspace_files() if "/" in name} == used


def test_a_course_takes_in_bundled_lessons_with_their_exercises(root):
    fourth = read_course().lesson("4")
    first, *others = fourth.exercises
    add_exercise(root, "own")
    write(root / "course.toml", f"version = 1\nbundled_lessons = [4]\n[points]\n{first} = 2.5")
    course = read_course(root)
    files = ["01_first.ipynb", "02_第二 课.ipynb", fourth.file]
    assert [lesson.file for lesson in course.lessons] == files
    assert [name for name in course.workspace_files() if name.endswith(".ipynb")] == files
    assert [*course.points.items()] == [(first, 2.5), *((name, 1) for name in [*others, "own"])]
    assert course.select_lessons([]) == course.lessons[:2]
    with pytest.raises(CourseError, match="comes with Whichway"):
        course.select_lessons(["4"])
    add_exercise(root, first)
    assert read_course(root).exercise(first).solution == RIGHT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bundled_lessons = [77]", "Fix `bundled_lessons` in .* There is no lesson '77'."),
        ("points = {onw = 1}", "Fix .points. in .* Did you mean 'own'?"),
        ("points = {own = -1}", "greater than or equal to 0"),
        ("points = {own = nan}", "points.own is nan"),
        ("points = {own = '2'}", "points.own is '2'"),
    ],
)
def test_wrong_points_and_wrong_bundled_lessons_are_named(root, line, words):
    add_exercise(root, "own")
    write(root / "course.toml", f"version = 1\n{line}")
    with pytest.raises(CourseError, match=words):
        _ = read_course(root).points


def test_a_number_that_two_lessons_share_is_refused(root):
    write_notebook(root / "notebooks/01_other.ipynb", "# Other")
    with pytest.raises(CourseError, match="'1' can mean 01_first or 01_"):
        read_course(root).lesson("1")


def test_a_number_means_the_instructors_lesson_if_a_bundled_one_has_it_too(tmp_path):
    write_notebook(tmp_path / "notebooks/02_parcels.ipynb", "# Parcels")
    (tmp_path / "course.toml").write_text("version = 1\nbundled_lessons = [2]", encoding="utf-8")
    assert read_course(tmp_path).lesson("2").file == "02_parcels.ipynb"
