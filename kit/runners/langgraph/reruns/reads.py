"""Answer a rerun's reads of a store with what the recorded run found there."""

from collections import defaultdict, deque
from dataclasses import replace

from kit.record.notes import StoreRead
from kit.record.run import Run
from kit.reruns.matching import attempts_in
from kit.reruns.values import Rebuilder
from kit.rules.running import running_address


class RecordedReads:
    def __init__(self, run: Run, rebuilder: Rebuilder) -> None:
        self._rebuilder = rebuilder
        self._unused: dict[object, deque[StoreRead]] = defaultdict(deque)
        for address, so_far in attempts_in(run.tasks):
            for read in so_far[-1].noted(StoreRead):
                self._unused[address, read.request].append(read)

    def take(self, request: str) -> StoreRead | None:
        """The running node's next read of this kind. None if the record has no more of them."""
        try:
            read = self._unused[running_address(), request].popleft()
        except IndexError:
            return None
        return replace(read, result=self._rebuilder.rebuild(read.result, is_strict=False))
