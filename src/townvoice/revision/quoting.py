"""Finds a meeting's redacted and withheld words in someone else's text, such as a post that quotes them."""

from collections.abc import Iterable, Iterator, Sequence

from townvoice import privacy
from townvoice.revision.fixes import of_action
from townvoice.revision.hiding import editors_masks, identifying_words, redacted_words
from townvoice.revision.revised import Revised
from townvoice.revision.words import token_spans, tokens
from townvoice.spans import Span, merge

QUOTATION = 4  # words in a row; a shorter run of a long passage may be shared by chance

Phrase = tuple[str, ...]


class HiddenWords:
    """The phrases that a meeting has only where an editor has hidden them."""

    def __init__(self, revised: Revised, published: Sequence[str], astray: Iterable[str] = ()) -> None:
        """`published` is each turn as the public sees it. `astray` was hidden in an earlier transcript."""
        passages = [*map(revised.text, editors_masks(revised)), *astray]
        names = [fix.value for fix in of_action(revised.fixes, "redact", "withhold")]
        single = identifying_words(names).union(
            *(redacted_words(fix, revised) for fix in of_action(revised.fixes, "redact"))
        )
        hidden: set[Phrase] = {(word,) for word in single}
        for words in map(_words, [*passages, *names]):
            hidden.update(_runs(words, min(len(words), QUOTATION)))
        # "Thank you very much" and "my name is" identify nobody, so a phrase needs a word that could.
        hidden = {phrase for phrase in hidden if identifying_words(phrase)}
        shown = _words(" ".join(published))
        for length in {len(phrase) for phrase in hidden}:
            hidden.difference_update(_runs(shown, length))
        self.phrases = hidden

    def mask(self, text: str) -> str:
        """Return the text with a mask in place of each hidden phrase, however it is spaced or punctuated."""
        spans = [(start, end) for start, end in token_spans(text) if text[start:end].isalnum()]
        words = tuple(text[start:end].lower() for start, end in spans)
        found = [
            (at, at + length)
            for length in range(1, QUOTATION + 1)
            for at, phrase in enumerate(_runs(words, length))
            if phrase in self.phrases
        ]
        masks: list[Span] = [(spans[first][0], spans[end - 1][1]) for first, end in merge(found)]
        return privacy.withhold(text, masks)


def _words(text: str) -> Phrase:
    return tuple(token for token in tokens(text) if token.isalnum())


def _runs(words: Phrase, length: int) -> Iterator[Phrase]:
    """Yield each run of that many words."""
    return zip(*(words[skip:] for skip in range(length)), strict=False)
