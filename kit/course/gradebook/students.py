"""Work out which files of a download belong to which student."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations

from kit.catalog.errors import CourseError
from kit.course.gradebook.attempts import (
    is_named_as_attempt,
    mentioned_in,
    original_of,
    stem_of,
    without_version,
)
from kit.course.gradebook.entries import MOST_FOLDER_LEVELS, Entry, Lister, readable
from kit.course.gradebook.platforms import Identity, Upload, read_uploads

Children = dict[str, list[Entry]]  # The entries at or below each name at the top.

_WORK = (".ipynb", ".zip")
_ENOUGH_TO_COMPARE = 12
_MOST_SECTIONS = 50
_READ_AS_ONE = (
    "All these files were read as one student's work. If they are from several "
    "students, put each one's files in a folder, and grade the folder that holds those."
)


@dataclass
class Student:
    identity: Identity
    entries: list[Entry] = field(default_factory=list)
    is_late: bool = False
    notes: list[str] = field(default_factory=list)


@dataclass
class Roll:
    students: list[Student]
    other_files: list[str] = field(default_factory=list)  # They belong to no student.


@dataclass
class StudentFinder:
    course_names: Collection[str]  # The names of the lessons and the exercises.
    # Returns the exercises that some entries have answers to.
    answered: Callable[[list[Entry]], set[str]]
    lister: Lister
    users: Mapping[str, str]  # The name for each id in the platform's worksheet.

    def find(self, name: str, entries: list[Entry]) -> Roll:
        """The students in the folder or the zip called `name`."""
        children = _children(entries)
        if self._is_workspace(children):
            return Roll([self._alone(Student(Identity(stem_of(name)), entries))])
        return self._inside_wrapper(children) or self._class_in(children)

    def _inside_wrapper(self, children: Children, level: int = 0) -> Roll | None:
        """The class inside a lone folder or zip. None if there is no such class."""
        places = [name for name in children if _can_be_a_student(children[name])]
        if len(places) != 1 or self._uploads(children) or level > MOST_FOLDER_LEVELS:
            return None
        inner = self._inside(children[places[0]])
        if self._is_workspace(inner):
            return None
        if self._uploads(inner) or self._are_several_people(inner):
            return self._class_in(inner)
        return self._inside_wrapper(inner, level + 1)

    def _inside(self, entries: list[Entry]) -> Children:
        """What one folder or zip holds."""
        if len(entries[0].parts) == 1 and entries[0].suffix == ".zip":
            return _children(self.lister.list_zip(entries[0]))
        return _children(entry.at(*entry.parts[1:]) for entry in entries if entry.parts[1:])

    def _class_in(self, children: Children) -> Roll:
        """A class can be divided into sections, and those again."""
        for _ in range(MOST_FOLDER_LEVELS):
            if not (sections := self._sections(children)):
                break
            loose = {name: entries for name, entries in children.items() if name not in sections}
            children = self._joined(sections) | loose
        return self._one_for_each(children)

    def _sections(self, children: Children) -> dict[str, Children]:
        """What each folder or zip holds, if they hold several students each, and not one."""
        places = [name for name in children if _can_be_a_student(children[name])]
        if not 1 < len(places) <= _MOST_SECTIONS or self._uploads(children):
            return {}
        with suppress(CourseError):  # A damaged zip is reported in its own row.
            sections = {name: self._inside(children[name]) for name in places}
            if all(map(self._uploads, sections.values())) or self._hold_people(sections):
                return sections
        return {}

    def _hold_people(self, sections: dict[str, Children]) -> bool:
        """Students give their files the same few names, but most people's names differ."""
        people = [self._people_in(inner) for inner in sections.values()]
        owners = [stem_of(name).casefold() for name in sections]
        if all(
            mentioned_in(name, [owner])
            for owner, each in zip(owners, people, strict=True)
            for name in each
        ):
            return False  # ann/ann_first.ipynb and ann/ann_fixed.ipynb
        names = [name for each in people for name in each]
        if not all(people) or 2 * len(set(names)) <= len(names):
            return False
        return 2 * sum(map(self._share_an_exercise, people)) >= len(people)

    def _people_in(self, children: Children) -> Children:
        """The entries that may each be a person. In a workspace there are none."""
        if self._is_workspace(children):
            return {}
        return {
            name: entries
            for name, entries in children.items()
            if _can_be_a_student(entries)
            and not (is_named_as_attempt(name) or self._has_course_name(name, entries))
        }

    def _share_an_exercise(self, people: Children) -> bool:
        if len(people) < 2:
            return False
        return self._are_several_people({n: e for n, e in people.items() if self.answered(e)})

    def _joined(self, sections: dict[str, Children]) -> Children:
        """The entries of all the sections. A name that is in several gets its section's too."""
        counts = Counter(name for inner in sections.values() for name in inner)
        joined = []
        for section, inner in sections.items():
            uploads = self._uploads(inner)
            for name, entries in inner.items():
                is_clear = counts[name] == 1 or name in uploads
                top = name if is_clear else f"{stem_of(section)}/{name}"
                joined += [entry.at(top, *entry.parts[1:]) for entry in entries]
        return _children(joined)

    def _is_workspace(self, children: Children) -> bool:
        """In one learner's work, most answers are in files that the course named."""
        lessons = [name for name in children if self._has_course_name(name, children[name])]
        if not lessons or self._uploads(children):
            return False
        others = self._other_work(children)
        rivals = sum(map(_can_be_a_student, others.values()))
        return rivals < len(lessons) and not self._are_several_people(others)

    def _other_work(self, children: Children) -> Children:
        """The entries that hold answers, but are not named after a lesson or an exercise."""
        return {
            name: entries
            for name, entries in children.items()
            if not self._has_course_name(name, entries) and self.answered(entries)
        }

    def _alone(self, student: Student) -> Student:
        """Treat all the files as one student's. If they may be several people's, add a note."""
        children = _children(student.entries)
        if len(children) > 1 and self._other_work(children):
            student.notes.append(_READ_AS_ONE)
        return student

    def _has_course_name(self, name: str, entries: list[Entry]) -> bool:
        return _is_file(entries) and original_of(name, self.course_names) is not None

    def _are_several_people(self, children: Children) -> bool:
        """One person's files answer different exercises, or are named as attempts at one work."""
        names = [
            name
            for name, entries in children.items()
            if not (self._has_course_name(name, entries) or is_named_as_attempt(name))
            and (any(entry.suffix in _WORK for entry in entries) or self.answered(entries))
        ][:_ENOUGH_TO_COMPARE]
        answered = {name: self.answered(children[name]) for name in names}
        for one, other in combinations(names, 2):
            if _is_file(children[one]) or _is_file(children[other]):
                is_same_work = without_version(one) == without_version(other) or any(
                    original_of(a, [stem_of(b)]) for a, b in [(one, other), (other, one)]
                )
                if answered[one] & answered[other] and not is_same_work:
                    return True
            elif answered[one] & answered[other] or not (answered[one] and answered[other]):
                return True
        return False

    def _uploads(self, children: Children) -> dict[str, Upload]:
        uploads = read_uploads(children, self.course_names, self.users)
        owners = {upload.student for upload in uploads.values()}
        if len(owners) == 1 and owners.pop().platform == "canvas":
            # lab_3_2024_ann.ipynb and lab_3_2024_bo.ipynb only look like one student's uploads.
            files = {upload.file: children[name] for name, upload in uploads.items()}
            return {} if self._are_several_people(files) else uploads
        return uploads

    def _one_for_each(self, children: Children) -> Roll:
        uploads = self._uploads(children)
        students: dict[Identity, Student] = {}
        other_files = []
        for name, entries in children.items():
            if name not in uploads and not _can_be_a_student(entries):
                other_files.append(readable(name))
                continue
            is_file = _is_file(entries)
            plain = Upload(Identity(stem_of(name) if is_file else name), name if is_file else "")
            upload = uploads.get(name, plain)
            student = students.setdefault(upload.student, Student(upload.student))
            student.is_late |= upload.is_late
            if upload.is_typed:
                student.notes.append("Text was typed into the platform. It is not graded.")
            if upload.is_receipt:
                continue
            top = [upload.file] if upload.file else []
            student.entries += [
                replace(entry, parts=(*top, *entry.parts[1:]), order=upload.order)
                for entry in entries
                if top or entry.parts[1:]
            ]
        if len(students) == 1 and not uploads:
            return Roll([self._alone(*students.values())], other_files)
        for student in students.values():
            if not student.identity.platform:
                people = self._people_in(_children(student.entries))
                student.notes += [_READ_AS_ONE] if self._share_an_exercise(people) else []
        return Roll(list(students.values()), other_files)


def _children(entries: Iterable[Entry]) -> Children:
    children = defaultdict(list)
    for entry in entries:
        children[entry.parts[0]].append(entry)
    return dict(sorted(children.items()))


def _is_file(entries: list[Entry]) -> bool:
    return all(len(entry.parts) == 1 and entry.open for entry in entries)


def _can_be_a_student(entries: list[Entry]) -> bool:
    return not _is_file(entries) or entries[0].suffix in _WORK
