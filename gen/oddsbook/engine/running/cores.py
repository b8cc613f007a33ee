"""Taking turns on the cores, so that none stands idle while its lane waits for another's step."""

import os
import sys
import threading

MOST = 8


class Cores:
    def __init__(self) -> None:
        self.count = self._free = min(_available(), MOST)
        self._resuming = 0
        self._changed = threading.Condition()

    def take(self, to_resume: bool = False) -> None:
        """A call that is under way goes before a new one."""
        with self._changed:
            self._resuming += to_resume
            self._changed.wait_for(lambda: self._free and (to_resume or not self._resuming))
            self._resuming -= to_resume
            self._free -= 1
            self._changed.notify_all()

    def give(self) -> None:
        with self._changed:
            self._free += 1
            self._changed.notify_all()

    def let_others_resume(self) -> None:
        with self._changed:
            if self._resuming:
                self.give()
                self.take()


def _available() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
