"""Lets long work say how far it has come, to whoever is listening. Quick work says nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Timer
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[str, float, float], None]  # takes a stage's name, how much is done, and how much in all

QUIET_SECONDS = 2.0  # seconds before a stage starts to report


@dataclass
class _Listener:
    hear: Progress
    busy: bool = False  # True while a stage is tracked, so that stages inside it stay quiet


_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reported_to(hear: Progress) -> Iterator[None]:
    """Within this block, call `hear` as slow stages advance. A stage of unknown length has a total of 0."""
    token = _listener.set(_Listener(hear))
    try:
        yield
    finally:
        _listener.reset(token)


def tracked(stage: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the items, of which there are `total`, and report how many have been dealt with."""
    listener = _listener.get()
    if listener is None or listener.busy or total < 2:
        yield from items
        return
    due, reported, listener.busy = monotonic() + QUIET_SECONDS, False, True
    try:
        for done, item in enumerate(items):
            if monotonic() >= due:
                reported = True
                listener.hear(stage, done, total)
            yield item
    finally:
        listener.busy = False
        if reported:
            listener.hear(stage, total, total)


@contextmanager
def announced(stage: str) -> Iterator[None]:
    """Report a stage whose steps cannot be counted, if it turns out to be slow."""
    listener = _listener.get()
    if listener is None or listener.busy:
        yield
        return
    timer = Timer(QUIET_SECONDS, listener.hear, (stage, 0, 0))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
