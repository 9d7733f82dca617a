"""A course gets a Polish edition from catalogs alone. Polish has three plural forms."""

import shutil
import subprocess
import sys
from gettext import GNUTranslations

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import BUNDLED, files_in
from kit.catalog.questions import read_questions
from kit.course.authoring.exercise_faults import exercise_faults
from kit.course.authoring.refresh import refresh_all
from kit.course.authoring.verify import verify
from kit.course.notebooks import read_notebook
from kit.course.release.release import release
from kit.course.translating.catalogs import english_of, read_catalog, write_catalog
from kit.course.translating.drift import catalog_faults, stale_files
from kit.course.translating.translate import chosen_languages, translate
from kit.grading.choices import Choice, chosen_option
from kit.grading.grader import grade
from kit.text.translation import speaking
from tests.course.tiny import PRIVATE_CHECKS, RIGHT, STARTER, add_exercise, write, write_notebook

pytestmark = pytest.mark.slow

LESSON, EDITION = "notebooks/01_double.ipynb", "locales/pl/notebooks/01_double.ipynb"
PASSAGES, SENTENCES = "locales/pl/lessons/01_double.po", "locales/pl/checks/01_double.po"
CHECKS_FILE = "exercises/01_double/double/checks.py"
CHECKS = """
from kit.grading.cases import Case
from kit.grading.words import tr, tr_plural


def check(answer):
    over = answer.function("double")(5) - 10
    large = tr_plural("{count} point too large.", "{count} points too large.", int(over))
    Case("n=5").require(over <= 0, large)
    Case("n=5").require(over >= 0, tr("That is too small."))
"""
QUESTIONS = """version = 1
[[guess]]
question = "What is it?"
options = [{ right = "two", why = "It is even." }, { wrong = "three", why = "It is odd." }]
"""
BOARD = "from kit import progress\nprogress()"
POLISH = {
    "# Doubling": "# Podwajanie",
    "Say it.": "Powiedz to.",
    "What is it?": "Co to jest?",
    "two": "dwa",
    "three": "trzy",
    "It is even.": "Jest parzysta.",
    "It is odd.": "Jest nieparzysta.",
    "Change this.": "Zmień to.",
    "Think of two.": "Pomyśl o dwóch.",
    "Multiply.": "Pomnóż.",
    "A secret.": "Sekret.",
    "An app.": "Aplikacja.",
    "That is too small.": "Za mało.",
    "{count} point too large.": ("O punkt.", "O {count} punkty.", "O {count} punktów."),
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("课程")
    write(root / "course.toml", "version = 1")
    changes = {
        "starter.py": f"# Change this.\n{STARTER}",
        "solution.py": f"# A secret.\n{RIGHT}",
        "checks.py": CHECKS,
    }
    add_exercise(root, "01_double/double", changes)
    write(root / "solutions/01_double/double/private_checks.py", PRIVATE_CHECKS)
    write(root / "notebooks/questions/01.toml", QUESTIONS)
    write(root / "notebooks/apps/words.py", '"""An app."""\nWORD = "two"\n')
    shutil.copy(BUNDLED / "notebooks/conftest.py", root / "notebooks")
    start = "%load_ext kit\nfrom apps.words import WORD"
    guess = "%%predict 01/guess\nprint(WORD)  # Say it."
    write_notebook(root / LESSON, "# Doubling", start, guess, "%%exercise double", BOARD)
    for file in translate(read_course(root), "pl"):
        catalog = read_catalog(file)
        for entry in filter(lambda entry: entry.id, catalog):
            entry.string = POLISH[english_of(entry)]
        write_catalog(file, catalog)
    assert refresh_all(read_course(root)) == ([root / EDITION, root / LESSON], [])
    return root


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original, tmp_path / "course")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    write(file, text.replace(old, new))


def drift(root):
    course = read_course(root)
    return "\n".join([*catalog_faults(course, "pl", []), *stale_files(course, "pl", [])])


def verdict_in_polish(course, factor):
    with speaking("pl"):
        return grade(course.exercise("double"), RIGHT.replace("* 2", factor)).cause


def test_the_edition_has_the_same_files_and_cells_in_other_words(original):
    english = read_course(original)
    polish = english.in_language("pl")
    assert english.languages == ["en", "pl"]
    assert polish.workspace_files().keys() == english.workspace_files().keys()
    assert polish.lessons[0].title == "Podwajanie"
    assert "Aplikacja." in polish.workspace_files()["apps/words.py"].read_text(encoding="utf-8")
    cells, originals = (read_notebook(each.start.path).cells for each in (polish, english))
    assert [cell.id for cell in cells] == [cell.id for cell in originals]
    assert cells[2].source.endswith("print(WORD)  # Powiedz to.")
    assert cells[3].source == f"%%exercise double\n# Zmień to.\n{STARTER}".rstrip()
    assert "Podwajanie" in cells[4].outputs[0].data["text/html"]
    assert polish.exercise("double").hints == ["Pomyśl o dwóch.", "Pomnóż."]
    assert polish.exercise("double").solution == f"# Sekret.\n{RIGHT}"


def test_a_prediction_is_judged_and_stored_by_its_english_options(original):
    (question,) = read_questions((original / EDITION).parent, "01/guess")
    assert question.fits("two")
    choice = Choice(question="01/guess", option="three")
    assert chosen_option("01/guess", question, [choice]).shown == "trzy"
    card = read_notebook(original / EDITION).cells[2].outputs[0].data["text/plain"]
    assert card.endswith("Co to jest?\n  ( ) trzy\n  ( ) dwa")  # In the order of the English.


def test_the_checks_use_all_three_plural_forms(original):
    causes = [verdict_in_polish(read_course(original), f"* 2 + {over}") for over in (1, 3, 5)]
    assert causes == ["O punkt.", "O 3 punkty.", "O 5 punktów."]


def test_verify_compares_the_outputs_of_the_edition(root):
    assert drift(root) == ""
    edit(root / EDITION, "( ) dwa", "( ) two")
    (problem,) = verify(read_course(root), languages=["pl"]).problems
    assert problem.startswith(f"{EDITION}: The cell `%%predict 01/guess` does not give its stored")


def test_plain_nbval_runs_an_edition_in_its_language(root):
    edit(
        root / EDITION,
        "from apps",
        "import os; assert os.getenv('WHICHWAY_LANG') == 'pl'; from apps",
    )
    command = [sys.executable, "-m", "pytest", "--nbval", EDITION]
    result = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    assert "4 passed" in result.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        (LESSON, "# Doubling", "# Doubling it", '"# Doubling it" is not in the catalog. Run `kit'),
        (LESSON, "print(WORD)", "print( WORD)", f"{EDITION} is missing or out of date"),
        (EDITION, "Podwajanie", "Edited", "Run `kit refresh 01_double`"),
        (
            CHECKS_FILE,
            "points too",
            "more points too",
            f'{SENTENCES}: "{{count}} point too large."',
        ),
        ("exercises/01_double/double/hints.md", "Multiply.", "Add.", '"Add." is not in the'),
        ("notebooks/questions/01.toml", 'wrong = "three"', 'right = "three"', "at least one right"),
        ("notebooks/apps/words.py", "WORD =", "WORD=", "apps/words.py is missing or out of date"),
        (PASSAGES, "Pomnóż.", "Mnóż.", "Its .mo file is missing or out of date"),
        (PASSAGES, '"Pomnóż."', '""', '"Multiply.": Translate it.'),
        (PASSAGES, '"Pomnóż."', '"Pomnóż.', "A text stands in double quotes"),
        (PASSAGES, 'msgstr "dwa"', '<<<<<<< HEAD\nmsgstr "dwa"', "Fix line"),
        (SENTENCES, "{count} punkty", "{liczba} punkty", "Remove the placeholder {liczba}"),
    ],
)
def test_drift_is_refused(root, file, old, new, fault):
    edit(root / file, old, new)
    try:
        found = drift(root)
    except CourseError as error:
        found = str(error)
    assert fault in found


def test_an_edition_takes_the_ids_that_the_english_has_stored(root):
    edit(root / LESSON, read_notebook(root / LESSON).cells[0].id, "by-hand")
    assert refresh_all(read_course(root), languages=["pl"]) == ([root / EDITION], [])
    assert drift(root) == ""


def test_a_reworded_text_keeps_its_translation_as_fuzzy(root):
    edit(root / "exercises/01_double/double/hints.md", "Think of two.", "Think of the two.")
    assert translate(read_course(root), "pl") == {root / PASSAGES: 1, root / SENTENCES: 0}
    assert read_catalog(root / PASSAGES)["Think of the two."].string == "Pomyśl o dwóch."
    assert "remove the mark `fuzzy`" in drift(root)
    assert read_course(root).in_language("pl").exercise("double").hints[0] == "Think of the two."


def test_an_update_keeps_the_language_as_its_translator_wrote_it(root):
    # JupyterLab's language pack is chosen by this name, and Babel would make it zh_Hans_CN.
    file = root / "locales/zh/lessons/01_double.po"
    translate(read_course(root), "zh")
    file.write_bytes(file.read_bytes().replace(b"Language: zh", b"Language: zh_CN"))
    translate(read_course(root), "zh")
    assert b"Language: zh_CN" in file.read_bytes()


def test_a_course_has_its_own_glossary(root):
    write(root / "locales/pl/glossary.po", 'msgid "point"\nmsgstr "oczko | oczka | oczek"')
    assert "Translate the term 'point'" in drift(root)


def test_the_catalog_of_a_renamed_lesson_is_noticed(root):
    (root / PASSAGES).rename(root / "locales/pl/lessons/01_old.po")
    assert "locales/pl/lessons/01_old.po belongs to no lesson" in drift(root)


def test_a_catalog_as_an_editor_saves_it_is_accepted(root):
    catalog = read_catalog(root / SENTENCES)
    catalog.last_translator = "Łukasz"
    with (root / SENTENCES).open("wb") as text:
        write_po(text, catalog, width=12, no_location=True)
    with (root / SENTENCES).with_suffix(".mo").open("wb") as content:
        write_mo(content, catalog)
    for file in (root / PASSAGES, root / SENTENCES):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert drift(root) == ""
    assert set(translate(read_course(root), "pl").values()) == {0}


def test_a_catalog_in_another_encoding_is_refused_and_kept(root):
    content = (root / PASSAGES).read_text(encoding="utf-8").encode("cp1250")
    (root / PASSAGES).write_bytes(content)
    with pytest.raises(CourseError, match=r"01_double\.po as UTF-8"):
        translate(read_course(root), "pl")
    assert (root / PASSAGES).read_bytes() == content


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('tr("That is too small.")', '"That is too small."', "say 'That is too small.' in pl too"),
        ("over <= 0,", 'over <= 0 or "large" not in large,', "but `failed` with the cause"),
    ],
)
def test_checks_must_be_translated_and_judge_alike(root, old, new, fault):
    edit(root / CHECKS_FILE, old, new)
    (found,) = exercise_faults(read_course(root).exercise("double"), 1, ["pl"])
    assert fault in found


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("chinese", "'chinese' is not the code of a language"),
        ("../pl", "is not the code of a language"),
        ("cn", "is not the code of a language"),
        ("zh-CN", "Write the language 'zh-CN' as zh."),
        ("pt-br", "as pt_BR."),
        ("PL", "as pl."),
        ("en", "Name another one"),
    ],
)
def test_a_misspelt_language_is_refused(original, language, message):
    with pytest.raises(CourseError, match=message):
        translate(read_course(original), language)


def test_a_language_that_the_course_lacks_is_refused(original):
    with pytest.raises(CourseError, match=r"no lessons in the language 'zh'. Choose en or pl"):
        chosen_languages(read_course(original), ["zh"])


def test_a_release_has_the_edition_and_no_private_text(root, tmp_path):
    edit(root / CHECKS_FILE, 'tr("That is too small.")', '"No."')  # Its catalog still has it.
    copy = release(read_course(root), tmp_path / "copy").in_language("pl")
    assert copy.start.title == "Podwajanie"
    assert copy.exercise("double").hints == ["Pomyśl o dwóch.", "Pomnóż."]
    assert verdict_in_polish(copy, "* 3") == "O 5 punktów."
    everything = b"".join(file.read_bytes() for file in files_in(copy.root).values())
    private = ["A secret", "Sekret", "7351", "too small", "Za mało"]
    assert [text for text in private if text.encode() in everything] == []
    assert release(read_course(root), tmp_path / "copy").languages == ["en", "pl"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (EDITION, "return n", "return n * 2", "out of date. Run `kit refresh 01_double`"),
        (EDITION, "( ) dwa", "def double(n): return n * 2", "holds the code of solutions/"),
        (PASSAGES, "Pomnóż.", "Mnóż.", "has changed. Run `kit refresh`"),
    ],
)
def test_a_release_refuses_an_edition_that_is_old_or_leaks(root, tmp_path, file, old, new, message):
    edit(root / file, old, new)
    with pytest.raises(CourseError, match=message):
        release(read_course(root), tmp_path / "copy")


def test_bundled_lessons_bring_their_languages_and_need_no_work(root, tmp_path):
    write(root / "course.toml", "version = 1\nbundled_lessons = [0]")
    course = read_course(root)
    assert (course.languages, chosen_languages(course)) == (["en", "pl", "zh"], ["en", "pl"])
    assert drift(root) == ""
    copy = release(course, tmp_path / "copy").in_language("zh")
    bundled = read_course().in_language("zh")
    assert [lesson.title for lesson in copy.lessons] == [bundled.lessons[0].title, "Doubling"]
    hints = copy.exercise("warm_up").hints
    assert hints == bundled.exercise("warm_up").hints != course.exercise("warm_up").hints
    with (copy.root / "locales/zh/checks/00_start.mo").open("rb") as content:
        assert GNUTranslations(content).info()["language"].startswith("zh")
