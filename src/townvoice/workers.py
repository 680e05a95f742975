"""Runs jobs in this process, on this machine's cores or on a Dask cluster, and yields each as it ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from townvoice.errors import TownVoiceError

Label = TypeVar("Label")
Result = TypeVar("Result")
Job = tuple[Label, Callable[[], Result]]  # the callable is pickled

MOST_PROCESSES = 16  # past this, the one process that writes is the limit
CONNECT_SECONDS = 10


def cores() -> int:
    """Return how many worker processes or threads to use on this machine."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(usable, MOST_PROCESSES)


def run_jobs(
    jobs: Iterable[Job[Label, Result]], *, processes: int = 1, cluster: str | None = None
) -> Iterator[tuple[Label, Result | Exception]]:
    """Run (label, function) jobs, and yield each label with its result or its exception as it finishes.

    They run on the Dask scheduler at `cluster`, or else in `processes` processes. Only a few are taken up at
    a time, so a long batch needs no more memory than a short one.
    """
    if cluster:
        yield from _on_cluster(iter(jobs), cluster)
    elif processes > 1:
        yield from _on_cores(iter(jobs), processes)
    else:
        yield from ((label, _attempt(call)) for label, call in jobs)


def _attempt(call: Callable[[], Result]) -> Result | Exception:
    try:
        return call()
    except Exception as error:  # whatever one meeting does, the others go on
        return error


def _drain(
    executor: Executor, jobs: Iterator[Job[Label, Result]], room: Callable[[], int]
) -> Iterator[tuple[Job[Label, Result], Result | Exception]]:
    """Yield each job with its result, until the jobs run out or the executor breaks.

    `room` returns how many jobs may be submitted at once.
    """
    running: dict[Future[Result], Job[Label, Result]] = {}
    broken = False
    while True:
        for job in islice(jobs, 0 if broken else max(room() - len(running), 0)):
            _, call = job
            try:
                running[executor.submit(call)] = job
            except BrokenExecutor as error:
                broken = True
                yield job, error
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            result = _attempt(future.result)
            broken |= isinstance(result, BrokenExecutor)
            yield running.pop(future), result


def _on_cores(
    jobs: Iterator[Job[Label, Result]], processes: int
) -> Iterator[tuple[Label, Result | Exception]]:
    while True:
        suspects = []
        for (label, call), result in _in_pool(jobs, processes):
            if isinstance(result, BrokenExecutor):
                suspects.append((label, call))
            else:
                yield label, result
        if not suspects:
            return
        # A process that dies breaks its whole pool. Each job is run again alone, so that only the culprit
        # fails.
        for suspect in suspects:
            for (label, _), result in _in_pool(iter([suspect]), 1):
                died = TownVoiceError("its worker was killed, perhaps for lack of memory. Try --jobs 1.")
                yield label, died if isinstance(result, BrokenExecutor) else result


def _in_pool(
    jobs: Iterator[Job[Label, Result]], processes: int
) -> Iterator[tuple[Job[Label, Result], Result | Exception]]:
    context = multiprocessing.get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    # Closing the pipe, as an interrupt or this process's death does, ends the workers at once.
    with ProcessPoolExecutor(processes, context, _start_worker, (reader.recv_bytes,)) as pool, reader, writer:
        yield from _drain(pool, jobs, lambda: 2 * processes)
        pool.shutdown()


def _start_worker(wait_for_parent: Callable[[], object]) -> None:
    def watch() -> None:
        _attempt(wait_for_parent)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The processes already fill the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threading.Thread(target=watch, daemon=True).start()


def _on_cluster(
    jobs: Iterator[Job[Label, Result]], address: str
) -> Iterator[tuple[Label, Result | Exception]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise TownVoiceError(
            '--cluster needs Dask. In TownVoice\'s folder, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TownVoiceError(
            f"{address}: no Dask scheduler answers there. Run `dask scheduler`, and give its address."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=3 * CONNECT_SECONDS)
        except TimeoutError as error:
            raise TownVoiceError(
                f"{address}: the cluster has no workers. Run `dask worker {address}`."
            ) from error
        # The scheduler gives a dead worker's job to another, and only this process writes.
        executor = client.get_executor(pure=False)
        for (label, _), result in _drain(executor, jobs, lambda: 2 * max(sum(client.nthreads().values()), 1)):
            yield label, result
