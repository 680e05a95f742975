"""Many inputs in one command, where a bad one is reported and does not stop the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import typer

from townvoice.cli.output import say
from townvoice.errors import TownVoiceError

Item = TypeVar("Item")
Result = TypeVar("Result")
WORTH_PROCESSES = 8  # items; fewer are done before the processes have started


class Batch:
    """Runs work on many inputs, prints each failure, and remembers whether there was one."""

    def __init__(self) -> None:
        self.failed = False

    def each(self, work: Callable[[Item], Iterable[Result]], items: Iterable[Item]) -> Iterator[Result]:
        """Yield the results of `work` on each item. If an item fails, print why and go on to the next."""
        for item in items:
            try:
                results = list(work(item))
            except (TownVoiceError, OSError) as error:
                say(f"townvoice: {error}")
                self.failed = True
            else:
                yield from results

    def each_on_cores(self, work: Callable[[Item], list[Result]], items: Iterable[Item]) -> Iterator[Result]:
        """Do what `each` does, in the same order, on several processes. `work` and the items are pickled."""
        items = iter(items)
        first = list(islice(items, WORTH_PROCESSES))
        if len(first) < WORTH_PROCESSES:
            return self.each(work, first)
        from townvoice.workers import cores, run_jobs

        def in_order() -> Iterator[list[Result] | Exception]:
            jobs = enumerate(partial(work, item) for item in chain(first, items))
            early, due = {}, 0
            for number, outcome in run_jobs(jobs, processes=min(cores(), WORTH_PROCESSES)):
                early[number] = outcome
                while due in early:
                    yield early.pop(due)
                    due += 1

        def unwrapped(outcome: list[Result] | Exception) -> list[Result]:
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        return self.each(unwrapped, in_order())

    def files(self, inputs: Sequence[Path]) -> Iterator[Path]:
        """Yield the file to read for each meeting among the files, folders and patterns that were named."""
        from townvoice.folders import matching, meeting_files, without_companions

        def listed(path: Path) -> list[Path]:
            if not (files := meeting_files(path) if path.is_dir() else [path]):
                raise TownVoiceError(f"{path}: the folder holds no transcript or recording. Name another.")
            return files

        return self.each(listed, without_companions(chain.from_iterable(map(matching, inputs))))

    def finish(self) -> None:
        """End the command with exit status 1 if any input failed."""
        if self.failed:
            raise typer.Exit(1)
