"""Noticing, between builds, that something a generator used has changed."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from .inputs import Probe, observe, stamp
from .outcomes import Outcome

POLL_SECONDS = 0.1


class Watcher:
    """Calls back once for each set of inputs that it is given, when any of them differs."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._stamps: dict[tuple[Probe, str], object] = {}
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        threading.Thread(target=self._poll, daemon=True).start()

    def watch(self, inputs: Iterable[tuple[Probe, str]]) -> None:
        with self._lock:
            self._stamps = dict.fromkeys(inputs)

    def stop(self) -> None:
        self.watch([])
        self._stopped.set()

    def _poll(self) -> None:
        while not self._stopped.wait(POLL_SECONDS):
            with self._lock:
                if any(self._differs(*item) for item in self._stamps):
                    self._stamps = {}
                    self._changed()

    def _differs(self, probe: Probe, seen: str) -> bool:
        # The stamp only spares reading every file at every poll. Content decides.
        now = stamp(probe.name)
        if now == self._stamps[probe, seen]:
            return False
        self._stamps[probe, seen] = now
        return observe(probe) != seen


def watched_inputs(
    outcomes: Iterable[Outcome], watched_already: Iterable[str]
) -> set[tuple[Probe, str]]:
    inputs = {item for outcome in outcomes for item in outcome.inputs.items()}
    skipped = tuple(os.path.join(Path(path).resolve(), "") for path in watched_already)
    return {item for item in inputs if not os.path.join(item[0].name, "").startswith(skipped)}
