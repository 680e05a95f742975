"""Let only one sync at a time fetch meetings, since a first sync can last until the next one is due."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from townvoice.errors import TownVoiceError
from townvoice.library.folder import current_library


class BusyError(TownVoiceError):
    """Another sync is at work."""


@contextmanager
def alone() -> Iterator[None]:
    """Hold the lock for the block, or raise BusyError at once. The system lifts it if the process dies."""
    lock = FileLock(current_library().folder / "sync.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise BusyError("Another sync is at work on this library. Let it finish.") from None
    try:
        yield
    finally:
        lock.release()


def is_syncing() -> bool:
    try:
        with alone():
            return False
    except BusyError:
        return True
