"""The languages of a site. tests/browser/site switches between them in a browser."""

import json
import lzma

import pytest

from kit.catalog.course import RELEASE_FILE, read_course
from kit.catalog.fresh_copies import outdated_lessons
from kit.course.site import bundle
from kit.course.site.editions import offered_languages, write_edition
from kit.course.site.kernel import note_versions, switch_language
from kit.course.site.lessons import copy_for_site
from tests.course import tiny, two_editions
from tests.course.two_editions import EXERCISE, LESSON, TITLE


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    root = two_editions.write_course(folder / "course")
    tiny.write(root / RELEASE_FILE, "{}")  # It is copied as it is.
    return copy_for_site(read_course(root).in_language("zh"), folder / "copy")


def notebook_in(course, language):
    return json.loads(course.in_language(language).lessons[0].path.read_bytes())


def test_a_site_has_every_language_of_the_course_and_a_plain_course_has_one(published, tmp_path):
    assert (published.language, offered_languages(published)) == ("zh", ["en", "zh"])
    tiny.write(tmp_path / "course.toml", "version = 1")
    assert offered_languages(read_course(tmp_path)) == ["en"]
    assert offered_languages(read_course(tmp_path).in_language("zh")) == ["zh"]


def test_an_edition_has_its_own_files_its_catalog_and_jupyterlabs_words(published, tmp_path):
    write_edition(published, tmp_path)
    edition = json.loads((tmp_path / "locales/zh/edition.json").read_bytes())
    assert sorted(edition["translated"]) == [LESSON, "app.py"]
    assert edition["catalog"]["texts"]["Language"] == ["语言"]
    notebook = json.loads((tmp_path / "locales/zh/files" / LESSON).read_bytes())
    assert notebook["metadata"]["whichway"]["cells_sha256"] == edition["lessons"][LESSON]
    pack = json.loads((tmp_path / "api/translations/zh_CN.json").read_bytes())
    assert pack["data"]["jupyterlab"][""]["language"] == "zh-CN"


def test_a_kernel_downloads_the_translations_of_one_language(tmp_path):
    chinese = ["bundled/locales/zh/checks/a.mo", "locales/zh/kit.mo"]
    for name in ["api.py", "locales/zh/kit.po", "locales/fr/kit.mo", *chinese]:
        tiny.write(tmp_path / "kit" / name, "x")
    bundle._write_kit(tmp_path / "kit", tmp_path, ["en", "zh"])
    names = {
        file.stem: list(dict(json.loads(lzma.decompress(file.read_bytes()).splitlines()[0])))
        for file in tmp_path.glob("*.bin")
    }
    assert names == {"kit": ["api.py"], "kit-en": [], "kit-zh": chinese}


def test_an_edited_notebook_changes_its_language_and_keeps_the_edit(published):
    stored, wanted, old = (notebook_in(published, language) for language in ("en", "zh", "en"))
    stored["cells"][EXERCISE]["source"] = "%%exercise double\nmine = 1"
    switched = json.loads(switch_language(json.dumps([stored, wanted, old])))
    assert switched["cells"][TITLE]["source"] == wanted["cells"][TITLE]["source"]
    assert switched["cells"][EXERCISE] == stored["cells"][EXERCISE]
    assert switched["metadata"]["whichway"]["language"] == "zh"


def test_a_lesson_in_another_language_is_no_older_version(published, tmp_path):
    note_versions(tmp_path, published)
    english = tmp_path / "without_translations"  # As an English kernel has the course.
    tiny.write(english / "notebooks" / LESSON, json.dumps(notebook_in(published, "en")))
    assert outdated_lessons(tmp_path, published) == []
    assert outdated_lessons(tmp_path, read_course(english)) == []
