"""Find the texts that Python or JavaScript code gives to `tr` and its relatives."""

from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from kit.catalog.folders import PACKAGE

# For each function, the positions of the arguments that are texts. "c" marks a context.
_FUNCTIONS = {
    "tr": (1,),
    "tr_later": (1,),
    "tr_plural": (1, 2),
    "tr_plural_later": (1, 2),
    "tr_as": ((1, "c"), 2),
    "trLater": (1,),
    "trPlural": (1, 2),
    "trAs": ((1, "c"), 2),
}
_METHODS = {".py": "python", ".js": "javascript", ".mjs": "javascript"}


def marked_texts(files: Iterable[Path], root: Path) -> Catalog:
    """A comment that begins with `Translators:` goes into the catalog with the text below it."""
    texts = Catalog()
    for file in files:
        found = extract_from_file(
            _METHODS[file.suffix], file, _FUNCTIONS, ["Translators:"], strip_comment_tags=True
        )
        place = file.relative_to(root).as_posix()
        for line, text, comments, context in found:
            texts.add(text, locations=[(place, line)], auto_comments=comments, context=context)
    return texts


def texts_of_kit() -> dict[str, Catalog]:
    """The kit's own texts, by the name of their catalog. A page gets only those of `web`."""
    files = [file for file in sorted(PACKAGE.rglob("*.*")) if "bundled" not in file.parts]
    python = [file for file in files if file.suffix == ".py"]
    scripts = [file for file in files if file.suffix in (".js", ".mjs")]
    return {"kit": marked_texts(python, PACKAGE), "web": marked_texts(scripts, PACKAGE)}
