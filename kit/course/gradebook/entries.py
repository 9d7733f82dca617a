"""List the files of a folder or a zip in one form.

A zip is read in place and is never unpacked, so no name in it can cause a write anywhere.
"""

import os
import sys
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from kit.catalog.errors import CourseError
from kit.catalog.lookup import BACKUPS
from kit.course.gradebook.platforms import read_uploads
from kit.grading.limits import MEGABYTE
from kit.text.translation import tr

MOST_ZIP_LEVELS = 3
MOST_FOLDER_LEVELS = 20

_IGNORED = ("__MACOSX", "__pycache__", "site-packages", "node_modules", BACKUPS)
_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800  # Flags of a file in a zip.


class Allowance(NamedTuple):
    files: int
    megabytes: int  # Of the files in zips, when unpacked.


FOR_A_CLASS = Allowance(files=100_000, megabytes=2_000)
FOR_A_STUDENT = Allowance(files=5_000, megabytes=200)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file or a folder. Bytes of its name that could not be decoded are kept as surrogates."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None = None  # A folder has none.
    size: int = 0
    order: int = 0  # The platform's number for the upload that it is, or is in.

    @property
    def name(self) -> str:
        """Its path, for a message."""
        return readable("/".join(self.parts))

    @property
    def suffix(self) -> str:
        """In lower case. A browser sometimes adds `.txt` or `.json` to a notebook's name."""
        name = self.parts[-1].lower() if self.open else ""
        is_notebook = name.endswith((".ipynb.txt", ".ipynb.json"))
        return ".ipynb" if is_notebook else PurePosixPath(name).suffix

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    def read(self, most_bytes: int) -> bytes:
        """Read the file, up to a number of bytes. Raise a CourseError if it cannot be read."""
        with self.opened() as file:
            return file.read(most_bytes)

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        assert self.open
        with _reading(self.name), self.open() as file:
            yield file


class Lister:
    """Lists entries, and refuses once they exceed an allowance. `files` keeps the zips open."""

    def __init__(self, files: ExitStack, allowance: Allowance, encoding: str) -> None:
        self._files = files
        self._allowance = allowance
        self._encoding = encoding
        self._count = self._bytes = 0

    def list_path(self, path: Path, skipped: Collection[Path] = ()) -> list[Entry]:
        """What a folder or a zip on the disk holds. Any other file is a list of one."""
        if path.is_dir():
            return list(self._walk(path.resolve(), (), skipped))
        file = self._on_disk(path, (self.name_of(path),))
        if file.suffix != ".zip":
            return [file]
        with _reading(file.name):
            return self._list_zip(file.name, self._files.enter_context(_open_on_disk(path)))

    def list_zip(self, entry: Entry) -> list[Entry]:
        """What a zip inside the download holds."""
        self._charge(entry.name, 0, entry.size)
        with entry.opened() as file:  # It is copied, because moving back in a zipped file is slow.
            copy = TemporaryFile()  # noqa: SIM115
            self._files.callback(_discard, copy)
            copyfileobj(file, copy)
            copy.flush()
        return self._list_zip(entry.name, copy)

    def open_zips(self, entries: Iterable[Entry], faults: list[str], level: int = 1) -> list[Entry]:
        """The entries with each zip as a folder. `faults` gets a sentence for each that failed."""
        found = []
        for entry in entries:
            if entry.suffix != ".zip":
                found.append(entry)
            elif level > MOST_ZIP_LEVELS:
                faults.append(
                    tr(
                        "{file} is inside {most} other zips, the limit.",
                        file=entry.name,
                        most=MOST_ZIP_LEVELS,
                    )
                )
            else:
                try:
                    inside = [
                        replace(each, parts=(*entry.parts, *each.parts), order=entry.order)
                        for each in self.list_zip(entry)
                    ]
                    found += self.open_zips(inside, faults, level + 1)
                except CourseError as error:
                    faults.append(str(error))
        return found

    def name_of(self, path: Path) -> str:
        """A file's name in the chosen encoding, whatever the locale says."""
        if sys.platform == "win32":  # Windows stores names as text, and not as bytes.
            return path.name
        return os.fsencode(path.name).decode(self._encoding, errors="surrogateescape")

    def _walk(
        self, folder: Path, above: tuple[str, ...], skipped: Collection[Path]
    ) -> Iterator[Entry]:
        with _reading(str(folder)):
            for path in sorted(folder.iterdir()):
                parts = (*above, self.name_of(path))
                if not (_is_ignored(path.name) or path in skipped):
                    self._charge(str(folder), 1, 0)
                    # A link at the top is the instructor's, such as one to a workspace on a hub.
                    is_folder = path.is_dir() and not (above and path.is_symlink())
                    yield Entry(parts) if is_folder else self._on_disk(path, parts)
                    if is_folder and len(parts) <= MOST_FOLDER_LEVELS:
                        yield from self._walk(path, parts, skipped)

    def _on_disk(self, path: Path, parts: tuple[str, ...]) -> Entry:
        size = path.stat().st_size if path.is_file() else 0
        is_students_link = len(parts) > 1 and path.is_symlink()  # It may lead to a solution.
        return Entry(
            parts, _refuse_link if is_students_link else partial(_open_on_disk, path), size
        )

    def _list_zip(self, name: str, file: IO[bytes]) -> list[Entry]:
        with _reading(name):
            archive = ZipFile(file)
        entries = []
        for member in archive.infolist():
            path = self._name_in_zip(member)
            parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
            if parts and not any(map(_is_ignored, parts)):
                self._charge(name, 1, member.file_size)
                opener = None if path.endswith("/") else partial(_open_in_zip, archive, member)
                entries.append(Entry(parts, opener, member.file_size))
        return entries

    def _name_in_zip(self, member: ZipInfo) -> str:
        name = member.orig_filename
        if not member.flag_bits & _HAS_UTF8_NAME:  # zipfile has then read the bytes as cp437.
            name = name.encode("cp437").decode(self._encoding, errors="surrogateescape")
        # Some Windows programs write backslashes in a zip's paths.
        return name if "/" in name else name.replace("\\", "/")

    def _charge(self, name: str, files: int, size: int) -> None:
        self._count += files
        self._bytes += size
        if self._count > self._allowance.files:
            raise CourseError(
                tr(
                    "{file} goes over the limit of {most:,} files.",
                    file=name,
                    most=self._allowance.files,
                )
            )
        if self._bytes > self._allowance.megabytes * MEGABYTE:
            raise CourseError(
                tr(
                    "{file} goes over the limit of {megabytes:,} MB when unpacked. "
                    "If you trust it, unpack it yourself.",
                    file=name,
                    megabytes=self._allowance.megabytes,
                )
            )


def readable(name: str) -> str:
    """Write each byte that could not be decoded as `\\xNN`, so that names stay different."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _is_ignored(name: str) -> bool:
    if name.startswith(".") and not name.startswith("._"):  # macOS puts `._` before any name.
        # A platform shows a person who has only one name as `. Singh`.
        return not (name.startswith(". ") or read_uploads([name]))
    return name.startswith("._") or name in _IGNORED


def _discard(copy: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk, closing tries to write again.
        copy.close()


def _open_on_disk(path: Path) -> IO[bytes]:
    if not path.is_file():  # Reading a pipe would never end.
        raise OSError(0, tr("it is not an ordinary file"))
    return path.open("rb")


def _refuse_link() -> IO[bytes]:
    raise OSError(0, tr("it is a link to a file in another place"))


def _open_in_zip(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise OSError(0, tr("its zip has a password"))
    # With any other compression, zipfile cannot limit how much it unpacks at once.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise OSError(0, tr("its zip uses an unusual compression, so unpack it yourself"))
    return archive.open(member)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except CourseError:
        raise
    except OSError as error:
        raise CourseError(
            tr("{file} could not be read: {reason}.", file=name, reason=error.strerror)
        ) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise CourseError(tr("{file} could not be read: the zip is damaged.", file=name)) from None
