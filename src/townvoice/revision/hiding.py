"""Which words an editor's redactions and withholdings hide, however they have been reworded since."""

from collections.abc import Iterable
from difflib import get_close_matches

from townvoice.revision.fixes import HIDING, Fix, Word, of_action
from townvoice.revision.places import Passage, Place, just_past
from townvoice.revision.revised import Revised
from townvoice.revision.words import tokens
from townvoice.words import EMPTY_WORDS

ALIKE = 0.75  # two words this alike are taken for spellings of one name


def hidden_by(fix: Fix, revised: Revised) -> list[range]:
    """Return the present words that a fix hides: its own, and any that were typed in their stead."""
    own = [revised.positions(passage) for passage in fix.passages]
    redacted = redacted_words(fix, revised) if fix.action == "redact" else set()
    stand_ins: set[Place] = set()
    in_force = set(revised.changes)
    redacted_and_removed = redacted & identifying_words(
        word.text for change in in_force for word in change.removed
    )

    def is_hidden(word: Word) -> bool:
        return word.place in stand_ins or any(passage.holds(word.place) for passage in fix.passages)

    for rewording in of_action(revised.fixes, "words"):
        changes = [change for change in rewording.changes if change in in_force]
        taken_out = identifying_words(
            word.text for change in changes for word in change.removed if is_hidden(word)
        )
        taken_out |= redacted_and_removed
        for change in changes:
            replaces_hidden = any(map(is_hidden, change.removed))
            for word in change.added:
                spelling = word.text.strip()
                is_retyped = spelling.lower() in redacted and not spelling.islower()
                if replaces_hidden or is_retyped or resembles(spelling, taken_out):
                    stand_ins.add(word.place)
    return [*own, *(revised.positions(Passage(place, just_past(place))) for place in stand_ins)]


def redacted_words(fix: Fix, revised: Revised) -> set[str]:
    """Return the identifying words that a redaction hides, in lower case, even if they have been reworded."""
    present = (revised.tokens[at] for passage in fix.passages for at in revised.positions(passage))
    removed = (word for change in revised.changes for word in change.removed)
    gone = (word.text for word in removed if any(passage.holds(word.place) for passage in fix.passages))
    return identifying_words([fix.value, *present, *gone])


def earlier_spellings(words: range, revised: Revised) -> list[Passage]:
    """Return the removed words that these replaced or are spelt like, which an undo would bring back."""
    hidden = set(revised.places[words.start : words.stop])
    spelt = identifying_words(revised.tokens[words.start : words.stop])
    earlier: list[Place] = []
    for change in reversed(revised.changes):
        inside = [word.place in hidden for word in change.added]
        is_replaced = bool(inside) and all(inside)
        earlier += [word.place for word in change.removed if is_replaced or resembles(word.text, spelt)]
        hidden.update(earlier)
    return [Passage(place, just_past(place)) for place in earlier]


def editors_masks(revised: Revised) -> list[range]:
    """Return every run of present words that an editor has hidden."""
    return [words for fix in of_action(revised.fixes, *HIDING) for words in hidden_by(fix, revised) if words]


def identifying_words(texts: Iterable[str]) -> set[str]:
    """Return the words of the texts that could help to tell who someone is, in lower case."""
    words = {token for text in texts for token in tokens(text) if token.isalnum()}
    return {word for word in words - EMPTY_WORDS if len(word) > 1 or not word.isascii()}


def resembles(word: str, others: set[str]) -> bool:
    """Return whether a word is spelt nearly like one of the others."""
    return bool(get_close_matches(word.strip().lower(), others, n=1, cutoff=ALIKE))
