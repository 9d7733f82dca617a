"""Find out which keys of the state a function reads, and which of its lines returns."""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from kit.record.notes import Reads
from kit.record.snapshot import field_names
from kit.record.stored import StoredValues, store


class ReadLog:
    """Watches one call of a function. Call it on the state that `watching` gives."""

    def __init__(
        self, code: CodeType | None, copy: Callable[[str, Any], Any] | None = None
    ) -> None:
        self._code = code
        self._copy = copy or (lambda key, value: store(value))
        self._values: StoredValues = {}
        self._present: dict[str, bool] = {}
        self._line: int | None = None  # The line that returned.
        self._frame: FrameType | None = None  # Of an `async def`, which returns later.

    @contextmanager
    def watching(self, state: Any) -> Iterator[Any]:
        """Give a state that behaves like this one, and that reports its reads to this log."""
        if type(state) in (dict, _WatchedDict) and not self._asks_for_types():
            watched = _WatchedDict(state)
            watched.log = self
            try:
                yield watched
            finally:
                watched.log = None
                for key in state.keys() - dict.keys(watched):  # Changes in place must be seen.
                    del state[key]
                state.update(dict.items(watched))
        elif fields := field_names(state):
            with _reporting_attributes(state, fields, self):
                yield state
        else:
            yield state

    def call(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Call the function, and note the line at which it returns."""
        tracer = sys.gettrace()
        frames: list[FrameType] = []

        def catch(frame: FrameType, event: str, arg: object) -> None:
            if frame.f_code is self._code:
                frames.append(frame)
                sys.settrace(tracer)  # The rest runs at full speed.

        sys.settrace(catch)
        try:
            result = function(*arguments, **options)
        finally:
            sys.settrace(tracer)
        if frames:  # A frame that is kept would also keep the frames of all its callers.
            self._line = frames.pop().f_lineno
        elif (frame := getattr(result, "cr_frame", None)) and frame.f_code is self._code:
            self._frame = frame
        return result

    def read(self, key: str, value: Any) -> None:
        """Copy a value now, before the function can change it."""
        if key not in self._values and self._present.get(key, True):
            self._values[key] = self._copy(key, value)

    def looked_for(self, key: str, is_present: bool) -> None:
        self._present.setdefault(key, is_present)

    def note(self, router: str | None = None) -> Reads:
        """Return what was read, as a note for the task's record."""
        present = {key: found for key, found in self._present.items() if key not in self._values}
        line = self._frame.f_lineno if self._frame else self._line
        return Reads(self._values, present, line, router=router)

    def _asks_for_types(self) -> bool:
        """`type(state) is dict` would be false for a watched dict, so such code is not watched."""
        return self._code is not None and {"type", "dict"} <= set(self._code.co_names)


class _WatchedDict(dict[str, Any]):
    """A dict that reports reads. A method that uses the whole dict reads every key."""

    log: ReadLog | None = None

    def _report(self, *keys: Any) -> None:
        if log := self.log:
            for key in keys:
                if dict.__contains__(self, key):
                    log.read(key, dict.__getitem__(self, key))
                else:
                    log.looked_for(key, False)

    def __contains__(self, key: Any) -> bool:
        is_present = super().__contains__(key)
        if self.log:
            self.log.looked_for(key, is_present)
        return is_present

    def __reduce_ex__(self, protocol: object) -> Any:
        return dict, (dict(self),)  # A copy is a plain dict.


def _reporting(name: str, *, reads_all: bool) -> Callable[..., Any]:
    def method(self: _WatchedDict, *arguments: Any) -> Any:
        self._report(*(dict.keys(self) if reads_all else arguments[:1]))
        return getattr(dict, name)(self, *arguments)

    return method


for _name in ("__getitem__", "get", "pop", "setdefault"):
    setattr(_WatchedDict, _name, _reporting(_name, reads_all=False))
for _name in "__eq__ __ne__ __iter__ __len__ __or__ __ror__ copy items keys values".split():  # noqa: SIM905
    setattr(_WatchedDict, _name, _reporting(_name, reads_all=True))
_WatchedDict.__name__ = "dict"  # An error's message then reads as it does in any other run.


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


@contextmanager
def _reporting_attributes(state: Any, fields: list[str], log: ReadLog) -> Iterator[None]:
    """Report the reads of an object, by giving its class a `__getattribute__` for a while.

    An instance of a subclass would not do: it is not equal to an instance of the class.
    """
    cls: Any = type(state)
    if cls.__getattribute__ not in (object.__getattribute__, _get_attribute):
        yield  # The class has its own way to read attributes, which must stay as it is.
        return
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
