"""Where the words of an old text stand in a new one."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

LANDMARK = 4  # a phrase of this many words lines up two long texts, if each says it only once
MOST_COMPARISONS = 1_000_000  # between landmarks; past this, a stretch counts as wholly changed


class Alignment:
    """Lines up an old list of words with a new one.

    `kept` maps the position of each old word that is still there to its new position, in order.
    """

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        is_long = len(old) * len(new) > MOST_COMPARISONS
        self.kept: dict[int, int] = {}
        old_from = new_from = 0
        for old_at, new_at in [*(_landmarks(old, new) if is_long else ()), (len(old), len(new))]:
            for a, b in _matches(old[old_from:old_at], new[new_from:new_at]):
                self.kept[old_from + a] = new_from + b
            old_from, new_from = old_at, new_at
        self._olds, self._lengths = list(self.kept), (len(old), len(new))

    def carry(self, words: range) -> range:
        """Return the new words between the nearest unchanged neighbours, whatever replaced the old ones."""
        before, after = bisect_left(self._olds, words.start), bisect_left(self._olds, words.stop)
        start = self.kept[self._olds[before - 1]] + 1 if before else 0
        return range(start, self.kept[self._olds[after]] if after < len(self._olds) else self._lengths[1])

    def differences(self) -> Iterator[tuple[range, range]]:
        """Yield each run of old words that is gone, with the new words in its place. Either may be empty."""
        old_from = new_from = 0
        for old_at, new_at in [*self.kept.items(), self._lengths]:
            if old_at > old_from or new_at > new_from:
                yield range(old_from, old_at), range(new_from, new_at)
            old_from, new_from = old_at + 1, new_at + 1


def _matches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the old and new positions of each word that two short texts have in common."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old_middle, new_middle = old[head : len(old) - tail], new[head : len(new) - tail]
    blocks = [(0, 0, head)]
    if 0 < len(old_middle) * len(new_middle) <= MOST_COMPARISONS:
        matcher = SequenceMatcher(None, old_middle, new_middle, autojunk=False)
        blocks += [(head + a, head + b, size) for a, b, size in matcher.get_matching_blocks()]
    blocks.append((len(old) - tail, len(new) - tail, tail))
    return ((a + step, b + step) for a, b, size in blocks for step in range(size))


def _common_length(one: Sequence[str], other: Sequence[str]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _landmarks(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Return the longest chain of phrases that both texts say once, and in the same order."""
    in_new = _said_once(new)
    pairs = [(at, in_new[phrase]) for phrase, at in _said_once(old).items() if phrase in in_new]
    ends: list[tuple[int, int]] = []  # of the best chain of each length
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain, link = [], ends[-1] if ends else None
    while link:
        chain.append(link)
        link = before[link]
    return chain[::-1]


def _said_once(words: Sequence[str]) -> dict[tuple[str, ...], int]:
    phrases = [tuple(words[at : at + LANDMARK]) for at in range(len(words) - LANDMARK + 1)]
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}
