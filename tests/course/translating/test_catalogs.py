"""A catalog keeps a translator's work, and GNU gettext, which Poedit uses, can read it."""

import shutil
import subprocess

import pytest
from babel.messages import Catalog

from kit.catalog.folders import BUNDLED, LOCALES, PACKAGE
from kit.course.translating.catalogs import is_compiled, read_catalog, updated, write_catalog

LONG = 'A **run** takes one "input" through the graph, and keeps a record.\n' * 3
REWORDED, REWORDED_AGAIN = f"{LONG}It ends.", f"{LONG}Then it stops."

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="Install GNU gettext.")


@pytest.fixture
def file(tmp_path):
    catalog = Catalog(locale="zh")
    catalog.add(LONG, "一次运行。\n", user_comments=["not a term: graph"])
    write_catalog(tmp_path / "lesson.po", catalog)
    update(tmp_path / "lesson.po", LONG)
    return tmp_path / "lesson.po"


def update(file, english):
    texts = Catalog()
    texts.add(english, auto_comments=["Text"])
    write_catalog(file, updated(read_catalog(file), texts, "zh"))
    return read_catalog(file)[english]


def compile_with_gettext(file, output):
    command = ["msgfmt", "--check", "--output-file", output, file]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_a_reworded_text_keeps_its_comments_and_the_english_that_was_translated(file):
    for english in (REWORDED, REWORDED, REWORDED_AGAIN):
        entry = update(file, english)
        assert (entry.string, entry.fuzzy) == ("一次运行。\n", True)
        assert entry.user_comments == ["not a term: graph"]
        assert " ".join(entry.auto_comments).split() == f"Text The English was: {LONG}".split()


def test_a_corrected_text_loses_its_earlier_english(file):
    update(file, REWORDED)
    file.write_bytes(file.read_bytes().replace(b"#, fuzzy", b'#| msgid "From another tool."'))
    entry = update(file, REWORDED)
    assert not entry.fuzzy
    assert (entry.auto_comments, entry.user_comments) == (["Text"], ["not a term: graph"])


@needs_gettext
def test_gettext_reads_a_catalog_with_a_reworded_text(file):
    update(file, REWORDED)
    compile_with_gettext(file, file.with_suffix(".mo"))
    assert is_compiled(file, read_catalog(file))


@needs_gettext
@pytest.mark.slow
def test_gettext_compiles_each_catalog_to_the_same_translations(tmp_path):
    files = [*(PACKAGE / LOCALES).rglob("*.po"), *(BUNDLED / LOCALES).rglob("*.po")]
    assert files
    for file in files:
        compile_with_gettext(file, tmp_path / "catalog.mo")
        assert is_compiled(tmp_path / "catalog.po", read_catalog(file)), file
