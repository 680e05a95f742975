"""Convert between two ways of counting words: items split at white space, and fixes count punctuation too."""

from bisect import bisect_left, bisect_right

from townvoice.revision.places import Passage
from townvoice.revision.revised import Revised


class Spoken:
    """Converts between the words that items count, and the positions and passages of `Revised`."""

    def __init__(self, revised: Revised) -> None:
        self.revised = revised
        spellings = revised.spellings
        self._starts = [*(at for at, word in enumerate(spellings) if word[0] == " "), len(spellings)]

    def extent(self, words: range) -> range:
        """Return the positions in `Revised` that these words cover."""
        return range(self._starts[words.start], self._starts[words.stop])

    def word_at(self, position: int) -> int:
        """Return the word that holds a position in `Revised`."""
        return bisect_right(self._starts, position) - 1

    def covering(self, positions: range) -> range:
        """Return the words that hold these positions in `Revised`."""
        return range(self.word_at(positions[0]), self.word_at(positions[-1]) + 1)

    def text(self, words: range) -> str:
        return " ".join(self.revised.text(self.extent(words)).split())

    def seconds(self, word: int) -> float | None:
        seconds = self.revised.seconds(self._starts[word])
        return None if seconds is None else round(seconds, 2)

    def passage(self, words: range) -> Passage:
        """Return a permanent address for these words."""
        return self.revised.passage_around(self.extent(words))

    def words(self, passage: Passage) -> range:
        """Return the words that now begin in a passage."""
        positions = self.revised.positions(passage)
        return range(bisect_left(self._starts, positions.start), bisect_left(self._starts, positions.stop))
