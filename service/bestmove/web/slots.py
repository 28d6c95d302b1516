"""A counting semaphore that all workers share. A killed worker's slots are freed."""

import fcntl
import multiprocessing
import tempfile
import threading
import time


class Slots:
    """A fixed number of slots. Make it before forking.

    Holding a slot is holding the lock on one byte of a file, which the kernel releases when its
    process dies. Such a lock belongs to a whole process, so a second lock settles which thread.
    """

    def __init__(self, count: int) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (open for the server's life)
        self._thread_locks = [threading.Lock() for _ in range(count)]
        # Wakes a waiter in any worker, which then competes for the locks.
        self._freed = multiprocessing.get_context("fork").BoundedSemaphore(count)

    def take(self) -> int | None:
        """A slot that is free now, if there is one."""
        for slot, thread_lock in enumerate(self._thread_locks):
            if thread_lock.acquire(blocking=False):
                try:
                    fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
                except OSError:
                    thread_lock.release()
                else:
                    return slot
        return None

    def wait(self, until: float) -> int | None:
        """A slot that is free by `until`, a time by `time.monotonic`."""
        while (slot := self.take()) is None and (left := until - time.monotonic()) > 0:
            self._freed.acquire(timeout=left)
        return slot

    def release(self, slot: int) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, slot)
        self._thread_locks[slot].release()
        try:  # noqa: SIM105 (this runs for every search, and `suppress` is slower)
            self._freed.release()
        except (ValueError, OSError):
            pass  # The semaphore is at its maximum, so nobody is waiting.

    def any_held_here(self) -> bool:
        """Whether a thread of this process holds a slot."""
        return any(thread_lock.locked() for thread_lock in self._thread_locks)
