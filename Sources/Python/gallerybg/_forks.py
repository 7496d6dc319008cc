"""Lets `os.fork` wait for the calls that are under way without stopping other threads.

The library would wait for them by itself, but inside the system call, where the GIL is held.
"""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager


class _Gate:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        # Running calls, by thread. A signal handler may fork, or call again, in the middle of a call.
        self._calls: Counter[int] = Counter()
        self._forks = 0

    @contextmanager
    def call(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: self._forks == 0 or thread in self._calls)
            self._calls[thread] += 1
        try:
            yield
        finally:
            with self._changed:
                self._calls -= Counter([thread])
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._forks += 1
            self._changed.wait_for(lambda: self._calls.keys() <= {threading.get_ident()})

    def reset(self) -> None:
        """Starts afresh in the child of a fork, where a thread that is gone may have held the lock."""
        self._changed = threading.Condition()
        self._forks = 0

    def open(self) -> None:
        with self._changed:
            self._forks -= 1
            self._changed.notify_all()


gate = _Gate()
os.register_at_fork(before=gate.close, after_in_parent=gate.open, after_in_child=gate.reset)
