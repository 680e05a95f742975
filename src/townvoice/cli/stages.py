"""How far long work has come, on stderr."""

import sys
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from townvoice.cli.output import say
from townvoice.clock import timestamp

LOG_EVERY = 30  # seconds between lines where there is no terminal to redraw
LEAST_PACED = 1  # seconds of work before the time left is guessed, since some stages advance in bursts


class StageDisplay:
    """Shows the current stage and the time left: as a bar on a terminal, or now and then in a log."""

    def __init__(self) -> None:
        columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
        self._bar = Progress(
            *columns,
            TextColumn("{task.fields[left]}"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
        )
        self._task = self._bar.add_task("", left="")
        self._stage = ""
        self._began = (0.0, 0.0)
        self._logged = monotonic()

    def __call__(self, stage: str, done: float, total: float) -> None:
        if not total:
            return say(f"{stage}…")
        now = monotonic()
        since, done_then = self._began
        # A resumed run gets its earlier results back in an instant, which says nothing about its pace.
        if stage != self._stage or done < done_then or now - since < 0.05:
            self._stage, self._began = stage, (now, done)
            left = ""
        elif done > done_then and now - since >= LEAST_PACED:
            left = f"{timestamp((total - done) * (now - since) / (done - done_then))} left"
        else:
            left = ""
        if sys.stderr.isatty():
            self._bar.update(self._task, description=stage, completed=done, total=total, left=left)
            if done < total:
                self._bar.start()
            else:  # out of the way of whatever is printed next
                self._bar.stop()
        elif left and done < total and now - self._logged >= LOG_EVERY:
            self._logged = now
            say(f"{stage}: {done / total:.0%}, {left}")

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
