"""Lines up two transcripts of one meeting, to find in the new one what was said in the old."""

from bisect import bisect_left

from townvoice.revision.alignment import Alignment
from townvoice.revision.places import Passage
from townvoice.revision.revised import Revised

LEAST_KEPT = 0.4  # a passage counts as found if this share of its words is
SHORT = 8  # words; a passage no longer than this is found by its neighbours
SLACK = 6  # words by which a short passage may grow


class Carrier:
    """Finds where the words of `old` stand in `new`. Letter case and punctuation count for nothing."""

    def __init__(self, old: Revised, new: Revised) -> None:
        self.old, self.new = old, new
        self.kept = kept_words(old, range(len(old.tokens)), new, range(len(new.tokens)))
        self._olds = list(self.kept)

    @property
    def likeness(self) -> float:
        """How alike the transcripts are, from 0 to 1. It is the share of the shorter one's words that begin a
        run of three which the other has too.
        """
        lengths = (len(_spoken(each, range(len(each.tokens)))) for each in (self.old, self.new))
        kept = self.kept
        return sum(
            kept.get(at + 1) == to + 1 and kept.get(at + 2) == to + 2 for at, to in kept.items()
        ) / max(min(lengths), 1)

    def passage(self, passage: Passage) -> Passage | None:
        """Return the same stretch of speech in the new transcript, or None if it cannot be found."""
        words = self.old.positions(passage)
        if not words or not self._is_found(words):
            return None
        carried = range(self.position(words.start), self.position(words.stop))
        return self.new.passage_around(carried) if carried else None

    def all_of(self, words: range) -> range | None:
        """Return every new word that may stand for some hidden old ones, or None if they cannot be found."""
        if not (own := _spoken(self.old, words)):
            return range(0)
        start = self.kept.get(own[0], self._gap(own[0]).start)
        stop = self.kept.get(own[-1], self._gap(own[-1]).stop - 1) + 1
        found = _spoken(self.new, range(start, stop))
        if not found or not self._is_found(words) or len(found) > 2 * len(own) + SLACK:
            return None
        return range(found[0], found[-1] + 1)

    def position(self, word: int) -> int:
        """Return the position in the new words that matches a cut just before an old word."""
        if not 0 < word < len(self.old.tokens):
            return len(self.new.tokens) if word else 0
        gap, at = self._gap(word), bisect_left(self._olds, word)
        since_kept = word - (self._olds[at - 1] + 1 if at else 0)
        ideal = gap.stop if word in self.kept else gap.start + since_kept
        cuts = range(gap.start, gap.stop + 1)
        turn_edges = [cut for cut in self.new.starts if cut in cuts and word in self.old.starts]
        word_edges = [cut for cut in cuts if self.new.begins_word(cut)]
        return min(turn_edges or word_edges or cuts, key=lambda cut: abs(cut - ideal))

    def _gap(self, word: int) -> range:
        """Return the new words between the kept ones on each side of a cut before that old word."""
        at = bisect_left(self._olds, word)
        start = self.kept[self._olds[at - 1]] + 1 if at else 0
        return range(start, self.kept[self._olds[at]] if at < len(self._olds) else len(self.new.tokens))

    def _is_found(self, words: range) -> bool:
        """Return whether enough of some old words, or of their neighbours if they are few, are in the new
        text.
        """
        own = _spoken(self.old, words)
        if len(own) <= SHORT:
            own = _spoken(self.old, self.old.clip(words.start - 2 * SLACK, words.stop + 2 * SLACK))
        return sum(word in self.kept for word in own) >= LEAST_KEPT * len(own)


def kept_words(old: Revised, old_words: range, new: Revised, new_words: range) -> dict[int, int]:
    """Return the new position of each of the old words that is still there, punctuation aside."""
    olds, news = _spoken(old, old_words), _spoken(new, new_words)
    alignment = Alignment([old.tokens[at] for at in olds], [new.tokens[at] for at in news])
    return {olds[a]: news[b] for a, b in alignment.kept.items()}


def _spoken(revised: Revised, words: range) -> list[int]:
    """Return the positions in a range that hold words, and not punctuation."""
    return [at for at in words if revised.tokens[at].isalnum()]
