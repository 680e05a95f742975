"""The words of every piece of speech, with another try wherever Whisper skipped, looped or stopped early."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from townvoice.progress import Progress
from townvoice.spans import TimeSpan, length
from townvoice.speech.audio import Audio
from townvoice.speech.journal import Journal
from townvoice.speech.packing import CAPACITY, PADDING, pack
from townvoice.speech.whisper import CONTEXT, Whisper, Word

LONGEST_SILENT = 1.5  # seconds of speech that may pass without a new word
SHORTEST_MISSED = 0.35  # seconds; less than this with no word is a cough
FASTEST = 40  # bytes of text a second; speech stays under 30
ALONE = 3.0  # seconds from which a doubtful piece gets a window to itself; in company it is skipped again
Heard = dict[TimeSpan, list[Word]]  # the words of each piece of speech, or of each part of one


class Effort(NamedTuple):
    beam: int
    context: int  # seconds

    @property
    def capacity(self) -> float:
        """The seconds of speech that fit a window, leaving a little silence at its end."""
        return min(self.context - 0.5, CAPACITY)


FIRST = Effort(1, CONTEXT)  # greedy search is as good as a beam wherever it skips nothing
SECOND = Effort(4, 16)  # room for the longest piece, at half the cost
FIRST_OF_DRAFT = Effort(1, 20)  # a small model skips less in a shorter window
SECOND_OF_DRAFT = Effort(2, 16)


@dataclass(frozen=True)
class Recognizer:
    audio: Audio
    whisper: Whisper
    language: str
    vocabulary: tuple[str, ...]
    journal: Journal
    progress: Progress

    def __call__(self, pieces: Sequence[TimeSpan], stage: str, *, draft: bool = False) -> Heard:
        """Return the best words found for each piece, or each part of one. A draft takes less trouble."""
        first, second = (FIRST_OF_DRAFT, SECOND_OF_DRAFT) if draft else (FIRST, SECOND)
        best = dict(self._try(pack(pieces, first.capacity, self.audio), first, stage))
        doubtful = [piece for piece, words in best.items() if is_doubtful(piece, words)]
        alone = [] if draft else [piece for piece in doubtful if length([piece]) >= ALONE]
        windows = [[piece] for piece in alone] + pack(sorted({*doubtful} - {*alone}), second.capacity)
        for piece, words in self._try(windows, second, "Listening again to skipped speech"):
            best[piece] = max(best[piece], words, key=partial(_merit, piece))
        return best

    def _try(
        self, windows: list[list[TimeSpan]], effort: Effort, stage: str
    ) -> Iterator[tuple[TimeSpan, list[Word]]]:
        done, total = 0.0, sum(map(length, windows))
        size = max(1, self.whisper.batch // effort.beam)  # each beam takes memory
        for at in range(0, len(windows), size):
            self.progress(stage, done, total)
            batch = windows[at : at + size]
            yield from self._hear(batch, effort)
            done += sum(map(length, batch))
        if windows:
            self.progress(stage, total, total)

    def _hear(self, windows: list[list[TimeSpan]], effort: Effort) -> list[tuple[TimeSpan, list[Word]]]:
        step = ("words", self.whisper.name, self.language, self.vocabulary, effort, windows)
        heard = self.journal.recall(*step)
        if heard is None:
            heard = self.whisper([self.audio.splice(window) for window in windows], self.language, *effort)
            self.journal.record(heard, *step)
        return [
            pair
            for window, words in zip(windows, heard, strict=True)
            for pair in zip(window, unpack(window, [Word(*word) for word in words]), strict=True)
        ]


def unpack(window: Sequence[TimeSpan], words: Sequence[Word]) -> list[list[Word]]:
    """Return the words of each piece of a window, moved from the window's clock to the recording's."""
    offsets = [0.0, *accumulate(end - start for start, end in window)]
    found: list[list[Word]] = [[] for _ in window]
    for word in words:
        # A word's start swallows the pause before it, so its end says better where it lies.
        moment = max((word.start + word.end) / 2, word.end - 0.2)
        at = min(bisect_right(offsets, moment), len(window)) - 1
        first, last = window[at]
        start, end = (min(last, max(first, first + time - offsets[at])) for time in (word.start, word.end))
        found[at].append(word._replace(start=start, end=end))
    return found


def is_doubtful(piece: TimeSpan, words: Sequence[Word]) -> bool:
    """Return whether Whisper seems to have skipped some of a piece's speech, or to have looped."""
    return is_runaway(piece, words) or bool(unheard(piece, words))


def unheard(piece: TimeSpan, words: Sequence[Word]) -> list[TimeSpan]:
    """Return the stretches of a piece's speech that got no words."""
    start, end = piece[0] + PADDING, piece[1] - PADDING
    if not words:
        return [(start, end)] if end - start >= SHORTEST_MISSED else []
    times = [start, *(time for word in words for time in (word.start, word.end)), end]
    return [(a, b) for a, b in pairwise(times) if b - a > LONGEST_SILENT]


def is_runaway(piece: TimeSpan, words: Sequence[Word]) -> bool:
    """Return whether the words are a loop, or more than anyone could say in the time."""
    text = "".join(word.text for word in words).encode()
    return len(text) > FASTEST * (piece[1] - piece[0]) + 10 or len(text) > 2.4 * len(zlib.compress(text))


def _merit(piece: TimeSpan, words: Sequence[Word]) -> tuple[bool, bool, float]:
    """Return a key that sorts the better of two hearings of a piece last."""
    return bool(words), not is_runaway(piece, words), sum(word.probability for word in words)
