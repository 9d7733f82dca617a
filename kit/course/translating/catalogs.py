"""Read, update and compile one gettext catalog."""

import re
import struct
from datetime import UTC, datetime
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically

# Babel writes the time into each header, which would change every file at every update.
_NO_TIME = datetime(2000, 1, 1, tzinfo=UTC)
_LINE = re.compile(r'|#.*|(msg(ctxt|id|id_plural|str|str\[\d+\])\s*)?"([^"\\]|\\.)*"')


def read_catalog(file: Path) -> Catalog:
    """The catalog in a `.po` file. It is empty if there is no such file."""
    if not file.exists():
        return Catalog()
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"Save {file} as UTF-8.") from None
    # Babel would drop a character of a line that lacks a quote, and say nothing.
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):
            raise CourseError(
                f"Fix line {number} of {file}. A text stands in double quotes on each of its "
                'lines, and a quote inside it is written as \\".'
            )
    try:
        return read_po(BytesIO(text.encode()), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise CourseError(f"Fix {file}: {error}") from None


def read_compiled(file: Path) -> Catalog:
    """The catalog in a `.mo` file. It is empty if there is no such file."""
    return read_mo(BytesIO(file.read_bytes())) if file.exists() else Catalog()


def updated(old: Catalog, texts: Catalog, locale: str) -> Catalog:
    """The English `texts`, each with its translation in `old`.

    A text that was reworded keeps its translation, and is marked fuzzy until someone corrects it.
    """
    new = Catalog(
        locale=locale,
        project="Whichway",
        version="course",
        msgid_bugs_address="See the README",
        last_translator=old.last_translator,
        language_team=locale,
        header_comment=old.header_comment if len(old) else "",
        creation_date=_NO_TIME,
        revision_date=_NO_TIME,
        fuzzy=False,
    )
    if len(old):  # The translator's rule for plurals may differ from Babel's.
        new.mime_headers = [("Plural-Forms", old.plural_forms)]
    gone = [each for each in old if each.id and is_translated(each) and not entry_for(each, texts)]
    for text in filter(lambda each: each.id, texts):
        entry = text.clone()
        if known := entry_for(text, old):
            _copy_translation(known, entry)
        elif earlier := _nearest(text, gone):
            # A note, because gettext cannot read the `#| msgid` that Babel writes for a long text.
            entry.auto_comments.append(f"The English was: {english_of(earlier)}")
            entry.flags.add("fuzzy")
            _copy_translation(earlier, entry)
        entry.flags.discard("python-format")  # Babel takes `%quiz` for a placeholder.
        new[entry.id] = entry
    return new


def write_catalog(file: Path, catalog: Catalog) -> None:
    """Write the `.po` file that translators edit, and the `.mo` file that the kit reads."""
    text = BytesIO()
    write_po(text, catalog, width=100, include_lineno=False)
    write_atomically(file, text.getvalue())
    write_atomically(file.with_suffix(".mo"), compiled(catalog))


def compile_catalog(file: Path) -> None:
    """Bring the `.mo` file level with the `.po` file, if there is one."""
    if file.exists() and not is_compiled(file, catalog := read_catalog(file)):
        write_atomically(file.with_suffix(".mo"), compiled(catalog))


def is_compiled(file: Path, catalog: Catalog) -> bool:
    """Does its `.mo` file have the same translations? Each tool writes other bytes for them."""
    try:
        return _translations(file.with_suffix(".mo").read_bytes()) == _translations(
            compiled(catalog)
        )
    except (OSError, ValueError, LookupError, struct.error):
        return False


def compiled(catalog: Catalog) -> bytes:
    content = BytesIO()
    write_mo(content, catalog)
    return content.getvalue()


def english_of(entry: Message) -> str:
    """An entry's English text. Of one with a plural, the form for one thing."""
    return entry.id if isinstance(entry.id, str) else entry.id[0]


def is_translated(entry: Message) -> bool:
    return bool(entry.string) and (isinstance(entry.string, str) or all(entry.string or ()))


def entry_for(entry: Message, catalog: Catalog) -> Message | None:
    """gettext finds an entry by its first form alone, but its plural is English too."""
    found = catalog.get(entry.id, entry.context)
    return found if found and _forms(found) == _forms(entry) else None


def _copy_translation(source: Message, entry: Message) -> None:
    entry.string = source.string
    # Babel takes the `#| msgid` lines of other tools for a translator's comments.
    entry.user_comments = [each for each in source.user_comments if not each.startswith("|")]
    if source.fuzzy:  # Its notes still hold the English that was translated.
        entry.auto_comments = source.auto_comments
        entry.flags.add("fuzzy")


def _translations(content: bytes) -> tuple[str, dict[object, object]]:
    catalog = read_mo(BytesIO(content))
    texts: dict[object, object] = {
        (each.context, english_of(each)): each.string for each in catalog if each.id
    }
    return re.sub(r"[ ()]", "", catalog.plural_expr), texts


def _forms(entry: Message) -> list[str]:
    return [entry.id] if isinstance(entry.id, str) else list(entry.id)


def _nearest(text: Message, entries: list[Message]) -> Message | None:
    alike = {english_of(each): each for each in entries if each.pluralizable == text.pluralizable}
    near = get_close_matches(english_of(text), alike, n=1)
    return alike[near[0]] if near else None
