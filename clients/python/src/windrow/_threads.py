"""Threads that wait a moment for another task, since starting one costs a tenth of what a small batch does."""

import contextlib
import queue
import threading
from collections.abc import Callable

Task = Callable[[], None]

# A program cannot exit before its threads have, so this is short.
_IDLE_SECONDS = 0.05


class LingeringThreads:
    """Runs every task at once, on an idle thread or else a new one. It never needs closing.

    A `ThreadPoolExecutor` is not used, because its threads would delay the program's exit while they retry.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._idle: dict[threading.Thread, queue.SimpleQueue[Task]] = {}

    def run(self, task: Task) -> None:
        with contextlib.suppress(KeyError):
            thread, inbox = self._idle.popitem()
            # A forked process inherits the list, and none of the threads.
            if thread.is_alive():
                inbox.put(task)
                return
        inbox = queue.SimpleQueue()
        inbox.put(task)
        threading.Thread(target=self._work, args=(inbox,), name=self._name).start()

    def _work(self, inbox: "queue.SimpleQueue[Task]") -> None:
        me = threading.current_thread()
        while True:
            try:
                task = inbox.get(timeout=_IDLE_SECONDS)
            except queue.Empty:
                # If the entry is gone, `run` has just taken it, and its task is on the way.
                if self._idle.pop(me, None) is not None:
                    return
                task = inbox.get()
            task()
            # The task may hold a batch, whose memory can be reused once the trainer drops it.
            del task
            self._idle[me] = inbox
