"""Finds a passage by its quoted words: for posts and fixes that come with no permanent places."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from townvoice.revision.alignment import Alignment
from townvoice.revision.words import Words, tokens

CONTEXT = 12  # words kept on each side
END = 24  # a long quote is found by this many words at each end
CANDIDATES = 8
WORDS_A_SECOND = 3


@dataclass(frozen=True, slots=True)
class Anchor:
    """A quotation, with the words around it and roughly where it was said."""

    quote: str
    prefix: str = ""
    suffix: str = ""
    seconds: float | None = None
    position: int | None = None  # words before it, which tells repeats apart where there is no clock

    def find(self, words: Words) -> range:
        """Return the positions of the quotation among a meeting's words, or an empty range if it is not
        there.
        """
        prefix, quote, suffix = tokens(self.prefix), tokens(self.quote), tokens(self.suffix)
        if not quote or not words.tokens:
            return range(0)
        whole = prefix + quote + suffix
        if self.position is not None:
            start = self.position - len(prefix)
            if words.tokens[start : start + len(whole)] == whole:
                return range(self.position, self.position + len(quote))
        if len(quote) <= 3 * END:
            return self._search(words, prefix, quote, suffix, 0)
        head = self._search(words, prefix, quote[:END], quote[END : END + CONTEXT], 0)
        tail = self._search(words, quote[-END - CONTEXT : -END], quote[-END:], suffix, len(quote) - END)
        plausible = head and tail and tail.stop - head.start < 2 * len(quote)
        return range(head.start, tail.stop) if plausible else range(0)

    def _search(
        self,
        words: Words,
        prefix: tuple[str, ...],
        quote: tuple[str, ...],
        suffix: tuple[str, ...],
        skipped: int,
    ) -> range:
        """Return the best inexact match for a quotation and its context.

        `skipped` is how far into the whole quotation this part begins.
        """
        needle = prefix + quote + suffix
        quoted = range(len(prefix), len(prefix) + len(quote))
        expected = (self.position or 0) + skipped - len(prefix)
        best, best_score = range(0), float("-inf")
        for offset in _likely_offsets(words.tokens, needle, expected):
            window = words.clip(offset - len(needle), offset + 2 * len(needle))
            alignment = Alignment(needle, words.tokens[window.start : window.stop])
            kept = alignment.kept
            likeness = len(kept) / len(needle)
            whole_quote = len(quote) >= 6 and sum(at in kept for at in quoted) >= 0.9 * len(quote)
            context = len(needle) - len(quote)
            whole_context = context >= CONTEXT and sum(at not in quoted for at in kept) >= 0.85 * context
            if likeness < 0.6 and not whole_quote and not whole_context:
                continue
            found = _tighten(alignment, quoted)
            found = range(window.start + found.start, window.start + found.stop)
            # The chair's script recurs word for word, so a near likeness beats a far copy.
            score = likeness - min(self._distance(words, found.start, skipped) / 600, 0.5)
            if score > best_score:
                best, best_score = found, score
        return best

    def _distance(self, words: Words, word: int, skipped: int) -> float:
        """Return roughly how many seconds lie between a word and where the quotation was said."""
        word = min(max(word - skipped, 0), len(words.tokens) - 1)
        if self.seconds is not None and (seconds := words.seconds(word)) is not None:
            return abs(seconds - self.seconds)
        return 0 if self.position is None else abs(word - self.position) / WORDS_A_SECOND


def _likely_offsets(haystack: tuple[str, ...], needle: tuple[str, ...], expected: int) -> list[int]:
    """Return the positions at which `needle` most likely starts, judging by the pairs of words that match."""
    if len(needle) == 1:
        votes = Counter(at for at, token in enumerate(haystack) if token == needle[0])
    else:
        places = defaultdict(list)
        for at, pair in enumerate(pairwise(needle)):
            places[pair].append(at)
        votes = Counter(
            at - place for at, pair in enumerate(pairwise(haystack)) for place in places.get(pair, ())
        )
    strongest = sorted(votes, key=lambda offset: (-votes[offset], abs(offset - expected)))
    enough = (offset for offset in strongest if 4 * votes[offset] >= votes[strongest[0]])
    return [*strongest[:CANDIDATES], *sorted(enough, key=lambda offset: abs(offset - expected))[:2]]


def _tighten(alignment: Alignment, quoted: range) -> range:
    """Return the new positions of the quoted words.

    An end word that is still there gives an exact edge. One that is gone takes in whatever replaced it, up to
    the same number of words.
    """
    kept, wide = alignment.kept, alignment.carry(quoted)
    start, stop = kept.get(quoted[0], wide.start), kept.get(quoted[-1], wide.stop - 1) + 1
    first, last = min(kept), max(kept)
    if first > quoted[0]:
        start = max(start, kept[first] - (first - quoted[0]))
    if last < quoted[-1]:
        stop = min(stop, kept[last] + 1 + quoted[-1] - last)
    return range(start, stop)
