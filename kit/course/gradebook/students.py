"""Work out which files of a download belong to which student."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations

from kit.course.gradebook.attempts import original_of, stem_of, without_version
from kit.course.gradebook.entries import MOST_FOLDER_LEVELS, Entry, Lister, readable
from kit.course.gradebook.platforms import Identity, Upload, parse_upload

Children = dict[str, list[Entry]]  # The entries at or below each name at the top.

_WORK = (".ipynb", ".zip")
_ENOUGH_TO_COMPARE = 12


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

    def find(self, name: str, entries: list[Entry]) -> Roll:
        """The students in the folder or the zip called `name`."""
        children = _children(entries)
        if self._is_workspace(children):
            return Roll([self._alone(Student(Identity(stem_of(name)), entries))])
        return self._inside_wrapper(children) or self._one_for_each(children)

    def _inside_wrapper(self, children: Children, level: int = 0) -> Roll | None:
        """The class inside a lone folder or zip. None if there is no such class."""
        places = [name for name in children if _can_be_a_student(children[name])]
        if len(places) != 1 or self._uploads(children) or level > MOST_FOLDER_LEVELS:
            return None
        first, *_ = entries = children[places[0]]
        if len(first.parts) == 1 and first.suffix == ".zip":
            inner = _children(self.lister.list_zip(first))
        else:
            inner = _children(entry.at(*entry.parts[1:]) for entry in entries if entry.parts[1:])
        if self._is_workspace(inner):
            return None
        if self._uploads(inner) or self._are_several_people(inner):
            return self._one_for_each(inner)
        return self._inside_wrapper(inner, level + 1)

    def _is_workspace(self, children: Children) -> bool:
        """In one learner's work, most answers are in files that the course named."""
        lessons = [name for name in children if self._has_course_name(name, children[name])]
        if not lessons or self._uploads(children):
            return False
        others = self._other_work(children)
        return len(others) < len(lessons) and not self._are_several_people(others)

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
            student.notes.append(
                "All these files were read as one student's work. If they are from several "
                "students, put each one's files in a folder, and grade the folder that holds those."
            )
        return student

    def _has_course_name(self, name: str, entries: list[Entry]) -> bool:
        return _is_file(entries) and original_of(name, self.course_names) is not None

    def _are_several_people(self, children: Children) -> bool:
        """One person's files answer different exercises, or are named as attempts at one work."""
        names = [
            name
            for name, entries in children.items()
            if not self._has_course_name(name, entries)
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
        uploads = {name: upload for name in children if (upload := parse_upload(name))}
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
                continue
            top = [upload.file] if upload.file else []
            student.entries += [e.at(*top, *e.parts[1:]) for e in entries if top or e.parts[1:]]
        if len(students) == 1 and not uploads:
            return Roll([self._alone(*students.values())], other_files)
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
