"""The manual's examples run and print what it says, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TRANSLATED = sorted([*ROOT.glob("README.*.md"), *ROOT.glob("docs/*.*.md")])
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - set(TRANSLATED))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n?```text\n(.*?)^```)?", re.M | re.S)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name
)
def test_examples_print_what_the_page_says(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for code, printed in EXAMPLE.findall(text_of(page)):
        for module in re.findall(r"^from (agent_framework|agno)\b", code, re.M):
            pytest.importorskip(module)
        exec(code, namespace)
        assert capsys.readouterr().out == printed, code


@pytest.mark.parametrize("page", PAGES + TRANSLATED, ids=lambda page: page.name)
def test_links_resolve(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", text_of(page), flags=re.M | re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in anchors + re.findall(r'<a id="(.*?)">', text_of(target))


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []
