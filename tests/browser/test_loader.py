"""The JavaScript modules load from one text, with no server."""

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from kit.text import translation, web_catalog
from kit.view.page.bundle import bundle, read_modules

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def open_file(page, folder, sources):
    file = folder / "page.html"
    script = f'<script type="module">{bundle(sources, "main.js")}</script>'
    file.write_text(f'<!doctype html><meta charset="utf-8">{script}', encoding="utf-8")
    page.goto(file.as_uri())


def test_the_explorers_modules_load_from_a_file_without_a_request(page, tmp_path):
    schemes = set()
    page.on("request", lambda request: schemes.add(request.url.partition(":")[0]))
    main = 'import widget from "./live.js";\nwindow.got = `${typeof widget.render} </script> 审批`;'
    open_file(page, tmp_path, read_modules() | {"main.js": main})
    assert page.wait_for_function("window.got").json_value() == "function </script> 审批"
    assert schemes <= {"file", "blob"}


def test_the_page_chooses_a_plural_form_as_gettext_does(page, tmp_path, monkeypatch):
    english = "{count} step", "{count} steps"
    russian = Catalog("ru")
    russian.add(english, ["{count} шаг", "{count} шага", "{count} шагов"])
    (tmp_path / "ru").mkdir()
    with (file := tmp_path / "ru" / "web.mo").open("wb") as content:
        write_mo(content, russian)
    monkeypatch.setattr(web_catalog, "KIT_LOCALES", tmp_path)
    with translation.speaking("ru"):
        catalog = web_catalog.web_catalog()
    main = 'import * as words from "./translation.js";\nwindow.words = words;'
    open_file(page, tmp_path, read_modules() | {"main.js": main})
    page.wait_for_function("window.words").evaluate("(w, data) => w.setCatalog(data)", catalog)
    counts = [*range(300), 1001, 1011, 5_000_022]
    script = "([english, counts]) => counts.map((count) => words.trPlural(...english, count))"
    written = page.evaluate(script, [english, counts])
    forms = translation.read_translations(file)
    assert written == [forms.ngettext(*english, n).format(count=f"{n:,}") for n in counts]


@pytest.mark.parametrize(
    ("imported", "message"),
    [
        ("b.js", "There is no module b.js (main.js → a.js → b.js). Add the file"),
        ("main.js", "These modules import each other: main.js → a.js → main.js."),
    ],
)
def test_a_wrong_import_is_named(page, tmp_path, imported, message):
    sources = {"main.js": 'import "./a.js";', "a.js": f'import {{\n  x,\n}} from "./{imported}";'}
    with page.expect_event("pageerror") as error:
        open_file(page, tmp_path, sources)
    assert message in error.value.message
