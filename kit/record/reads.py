"""Find out which keys of the state a function reads, and which of its lines returns.

Watching must change no result. So where a function could tell a watched state from a plain one,
it gets the plain one, and the keys are taken from its code.
"""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from kit.record.code import code_object, names_in
from kit.record.notes import Reads
from kit.record.snapshot import field_names
from kit.record.state_uses import Use, uses_of
from kit.record.stored import StoredValues


class ReadLog:
    """Notes what one call of a function reads. First use `watching` or `take_from_code`."""

    def __init__(self, function: Callable[..., Any], copy: Callable[[str, Any], Any]) -> None:
        self._function, self._code, self._copy = function, code_object(function), copy
        self._values: StoredValues = {}
        self._present: dict[str, bool] = {}
        # If the keys come from the code: where in the bytecode each is first used.
        self._offsets: dict[str, int] | None = None
        self._returned_at: tuple[int, int] | None = None  # The line, and the place in the bytecode.
        self._frame: FrameType | None = None  # Of an `async def`, which returns later.

    @contextmanager
    def watching(self, state: Any) -> Iterator[Any]:
        """Give a state that reports its reads, unless the function could tell the difference."""
        uses = list(uses_of(self._function))
        if type(state) is dict and all(use.kind in ("item", "presence") for use in uses):
            yield _WatchedDict(state, self)
        elif (fields := field_names(state)) and _reads_attributes_as_usual(type(state)):
            with _reporting_attributes(state, fields, self):
                yield state
        else:
            self.take_from_code(state, uses)
            yield state

    def take_from_code(self, state: Any, uses: Iterable[Use]) -> None:
        """Copy the values of the keys that the function's code looks up."""
        is_dict = isinstance(state, dict)
        keys = state if is_dict else field_names(state) or ()
        offsets: dict[str, int] = {}
        self._offsets = offsets
        for kind, key, offset in uses:
            if not isinstance(key, str) or (kind == "attribute" and (is_dict or key not in keys)):
                continue
            offsets.setdefault(key, offset)
            if kind == "presence" or key not in keys:
                self.looked_for(key, key in keys)
            else:
                self.read(key, state[key] if is_dict else getattr(state, key))
        if not offsets and self._code:  # It may hand the state on together with a key's name.
            for key in filter(keys.__contains__, names_in(self._code)):
                self.read(key, state[key] if is_dict else getattr(state, key))

    def call(self, *arguments: Any, **options: Any) -> Any:
        """Call the function, and note the line at which it returns."""
        tracer = sys.gettrace()
        frames: list[FrameType] = []

        def catch(frame: FrameType, event: str, arg: object) -> None:
            if frame.f_code is self._code:
                frames.append(frame)
                sys.settrace(tracer)  # The rest runs at full speed.

        sys.settrace(catch)
        try:
            result = self._function(*arguments, **options)
        finally:
            sys.settrace(tracer)
        if frames:  # A frame that is kept would also keep the frames of all its callers.
            self._returned_at = _place_of(frames.pop())
        elif (frame := getattr(result, "cr_frame", None)) and frame.f_code is self._code:
            self._frame = frame
        return result

    def read(self, key: str, value: Any) -> None:
        """Copy a value now, before the function can change it."""
        if key not in self._values:
            self._values[key] = self._copy(key, value)

    def looked_for(self, key: str, is_present: bool) -> None:
        self._present.setdefault(key, is_present)

    def note(self, router: str | None = None) -> Reads:
        """Return what was read, as a note for the task's record."""
        line, end = _place_of(self._frame) if self._frame else self._returned_at or (None, None)
        # The code after the `return` that was taken did not run.
        later = {key for key, at in (self._offsets or {}).items() if end and at > end}
        values = {key: value for key, value in self._values.items() if key not in later}
        present = {k: found for k, found in self._present.items() if k not in {*later, *values}}
        return Reads(values, present, line, from_code=self._offsets is not None, router=router)


def _place_of(frame: FrameType) -> tuple[int, int]:
    return frame.f_lineno, frame.f_lasti


class _WatchedDict(dict[str, Any]):
    """A dict that reports lookups. It is given only to code that does nothing else with it."""

    def __init__(self, state: dict[str, Any], log: ReadLog) -> None:
        super().__init__(state)
        self._log = log

    def __getitem__(self, key: str) -> Any:
        self._report(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None, /) -> Any:
        self._report(key)
        return super().get(key, default)

    def __contains__(self, key: Any) -> bool:
        is_present = super().__contains__(key)
        self._log.looked_for(key, is_present)
        return is_present

    def _report(self, key: str) -> None:
        if super().__contains__(key):
            self._log.read(key, super().__getitem__(key))
        else:
            self._log.looked_for(key, False)


_watched_objects: dict[int, tuple[list[str], ReadLog]] = {}
_watchers: Counter[type] = Counter()
_changing_classes = threading.Lock()


def _get_attribute(state: object, name: str) -> Any:
    value = object.__getattribute__(state, name)
    if watched := _watched_objects.get(id(state)):
        fields, log = watched
        if name in fields:
            log.read(name, value)
    return value


def _reads_attributes_as_usual(cls: Any) -> bool:
    return cls.__getattribute__ in (object.__getattribute__, _get_attribute)


@contextmanager
def _reporting_attributes(state: Any, fields: list[str], log: ReadLog) -> Iterator[None]:
    """Report the reads of an object, by giving its class a `__getattribute__` for a while.

    An instance of a subclass would not do: it is not equal to an instance of the class.
    """
    cls: Any = type(state)
    with _changing_classes:
        _watchers[cls] += 1
        cls.__getattribute__ = _get_attribute
    _watched_objects[id(state)] = fields, log
    try:
        yield
    finally:
        _watched_objects.pop(id(state), None)
        with _changing_classes:
            _watchers[cls] -= 1
            if not _watchers[cls]:
                del _watchers[cls], cls.__getattribute__
