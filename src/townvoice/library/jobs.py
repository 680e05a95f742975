"""The one queue of background jobs. They run in processes of their own, so that they never slow the site.

The queue is a SQLite file in the library. A worker starts when a job is added, and ends when none is left.
"""

import json
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import closing, suppress

from django.utils.module_loading import import_string
from filelock import FileLock, Timeout
from huey.storage import SqliteStorage

from townvoice.library.database import BUSY_SECONDS
from townvoice.library.folder import current_library, open_library

# The apps above this one are named, never imported. Jobs are JSON, so the file can run nothing else.
JOBS = {
    "upload": "townvoice.editing.analysing.analyse_upload",
    "people": "townvoice.library.people.suggest_people",
    "rising": "townvoice.web.rising.refresh",
    "stories": "townvoice.stories.proposing.propose_stories",
    "sync": "townvoice.editing.syncing.sync_source",
}
FILE = "jobs.sqlite3"
MOST_WORKERS = 5
STOP_SECONDS = 3  # how long a worker gets to end by itself

_workers: set[subprocess.Popen[bytes]] = set()


def enqueue(name: str, *arguments: int) -> None:
    """Have one of the `JOBS` run, unless the same is already waiting."""
    if not is_waiting(name, *arguments):
        with closing(_queue()) as queue:
            queue.enqueue(_packed(name, arguments))
    start_worker()


def is_waiting(name: str, *arguments: int) -> bool:
    with closing(_queue()) as queue:
        return _packed(name, arguments) in map(bytes, queue.enqueued_items())


def start_worker() -> None:
    """Start a process that runs the waiting jobs, and ends when there are none."""
    # -P keeps a module in the working folder from standing in for ours.
    command = [sys.executable, "-P", "-m", "townvoice.library.jobs", str(current_library().folder)]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    _workers.add(process)

    def forget_when_ended() -> None:
        process.wait()
        _workers.discard(process)

    threading.Thread(target=forget_when_ended, daemon=True).start()


def stop_workers() -> None:
    """End the workers that this process started, so that none keeps the library open after it."""
    running = list(_workers)
    for process in running:
        process.terminate()
    for process in running:
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def work() -> None:
    """Run jobs until none is left. If enough workers are busy already, leave the jobs to them."""
    functions = {name: import_string(path) for name, path in JOBS.items()}
    with closing(_queue()) as queue:
        # Look at the queue again after each slot is released, so that no job is left behind as workers end.
        while queue.queue_size() and (slot := _free_slot()):
            try:
                if job := queue.dequeue():
                    name, *arguments = json.loads(bytes(job))
                    functions[name](*arguments)
            except Exception:  # whatever one job does, the others go on
                traceback.print_exc()
            finally:
                slot.release()


def _free_slot() -> FileLock | None:
    """Take one of the workers' slots and return its lock, or None if all are in use."""
    for number in range(MOST_WORKERS):
        with suppress(Timeout):
            slot = FileLock(current_library().folder / f"worker-{number}.lock")
            slot.acquire(blocking=False)
            return slot
    return None


def _queue() -> SqliteStorage:
    return SqliteStorage("jobs", str(current_library().folder / FILE), timeout=BUSY_SECONDS)


def _packed(name: str, arguments: tuple[int, ...]) -> bytes:
    return json.dumps([name, *arguments]).encode()


if __name__ == "__main__":
    open_library(sys.argv[1], create=False, publishing=False)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # Ctrl+C in the site's terminal, or `stop_workers`
        work()
