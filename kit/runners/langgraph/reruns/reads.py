"""Answer a rerun's reads of a store with what the recorded run found there."""

import threading
from collections import defaultdict
from dataclasses import replace

from kit.record.notes import StoreRead
from kit.record.run import Run
from kit.reruns.matching import attempts_in
from kit.reruns.values import Rebuilder
from kit.rules.running import running_address


class RecordedReads:
    def __init__(self, run: Run, rebuilder: Rebuilder) -> None:
        self._rebuilder = rebuilder
        self._unused: dict[object, list[StoreRead]] = defaultdict(list)
        self._lock = threading.Lock()
        for address, so_far in attempts_in(run.tasks):
            for read in so_far[-1].noted(StoreRead):
                self._unused[address, read.request].append(read)

    def take(self, asked: StoreRead) -> StoreRead | None:
        """The running node's next read of this kind. As with a prompt, the query may differ."""
        with self._lock:
            unused = self._unused[running_address(), asked.request]
            if not unused:
                return None
            read = unused.pop(next((n for n, r in enumerate(unused) if r.query == asked.query), 0))
        return replace(read, result=self._rebuilder.rebuild(read.result, is_strict=False))
