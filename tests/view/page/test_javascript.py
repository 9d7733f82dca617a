"""A browser reports a missing import only when the line runs, so these tests read the source."""

import re
from pathlib import Path

import pytest

from kit.course.translating.catalogs import read_catalog
from kit.text.translation import KIT_LOCALES
from kit.view.page.bundle import read_modules

MODULES = read_modules()
IMPORT = re.compile(r'^import \{([^}]*)\} from "\./(.+)";', re.MULTILINE)
NOT_CODE = re.compile(r'/\*[\s\S]*?\*/|//.*|"[^"\n]*"|`[^`]*`')


def declared(source, prefix="(?:export )?"):
    pattern = rf"^{prefix}(?:async )?(?:function|class|const|let) (\w+|\[.*?\])"
    return set(re.findall(r"\w+", " ".join(re.findall(pattern, source, re.MULTILINE))))


def imported(source):
    """Map each imported name to the module that it comes from."""
    lines = IMPORT.findall(source)
    return {name: module for names, module in lines for name in re.findall(r"\w+", names)}


def used(source):
    """Find the names in the code. Of a text, only its `${…}` parts are code."""
    code = NOT_CODE.sub(
        lambda text: " ".join(["", *re.findall(r"\$\{(.*?)\}", text[0]), ""]),
        IMPORT.sub("", source),
    )
    return set(re.findall(r"(?<![\w.])\w+", code.replace("...", " ")))


def not_imported(source):
    """Find the top-level names of other modules that this source uses without an import."""
    shared = set().union(*map(declared, MODULES.values()))
    return (used(source) & shared) - declared(source) - set(imported(source))


@pytest.mark.parametrize("module", MODULES)
def test_a_module_imports_exactly_the_names_that_it_uses(module):
    source = MODULES[module]
    assert not_imported(source) == set()
    for name, origin in imported(source).items():
        assert name in declared(MODULES[origin], prefix="export ")
        assert name in used(source)


def unmarked_texts(source, marked):
    """Find the strings with a capitalised word or two words in a row that no catalog has.

    A text of one word in lower case cannot be told from a name, and is not found.
    """
    code = re.sub(r'"\s*\+\s*"', "", source)
    strings = (each[1:-1] for each in NOT_CODE.findall(code) if not each.startswith("/"))
    texts = {re.sub(r"\$\{.*?\}", "", text) for text in strings}
    words = re.compile(r"\b[A-Z][a-z]+\b|(?<![\w.-])[a-z]+ [a-z]+\b")
    return {text for text in texts if words.search(text)} - marked


def test_every_text_of_the_page_is_in_the_catalog():
    marked = {"Enter", "Escape", "True", "False", "None"}  # Keys, and Python's constants.
    for entry in read_catalog(Path(KIT_LOCALES, "zh", "web.po")):
        marked |= {entry.context, *(entry.id if entry.pluralizable else [entry.id])}
    assert unmarked_texts("\n".join(MODULES.values()), marked) == set()
    forgotten = 'h("p.aside", "Go on", tr("Calls"), `${count} more rows`)'
    assert unmarked_texts(forgotten, marked) == {"Go on", " more rows"}


def test_the_removal_of_any_import_is_noticed():
    lines = [(source, line[0]) for source in MODULES.values() for line in IMPORT.finditer(source)]
    assert lines
    for source, line in lines:
        assert not_imported(source.replace(line, "")) == set(imported(line))
