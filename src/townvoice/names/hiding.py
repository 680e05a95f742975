"""Which words give a public speaker's name away. A leak is worse than a word masked for nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from townvoice.names.choosing import AFTER, BEFORE
from townvoice.names.lexicon import Word, look_up
from townvoice.names.mentions import likeness
from townvoice.names.model import Heard
from townvoice.names.transcript import RECENT, Transcript
from townvoice.names.vocabulary import PARTICLES, SPANISH, SUFFIXES, TITLES
from townvoice.spans import Span

MAYBE = 0.005  # the chance of being some speaker's name at which a word is masked
BESIDE_A_NAME = 0.001  # the same, for a word that runs on from a masked one
THIS_SPEAKER = 0.03  # the chance of being one remark's speaker at which a mention is masked
CALLED_WITHIN = 30  # words before a remark, in which the last name is masked whatever its chance
PROBABLY = 0.3  # and at which its repeats are masked too
MISSPELT = 0.7  # the likeness at which a rare word is taken for a part of the name
GARBLED = 6  # words that a recogniser may make of one name
MY_NAME = re.compile(
    r"\b(?:my\s(?:full\s)?name(?:['’]s|,?\s(?:(?:um|uh|again|for the record),?\s)*is)"
    r"|me\sllamo|mi\snombre\ses)"
    r"[,.]*\s(?!(?:not|on|in|there|also on)\b)(?:(?:um|uh),?\s)*",
    re.IGNORECASE,
)
NEXT_STATEMENT = frozenset({"i", "and", "my", "we", "from", "with", "in", "here", "y", "thank"})
SPELT_OUT = re.compile(r"(?<!['’])\b[^\W\d_](?:(?:[-.,] ?| )[^\W\d_]\b(?!['’])){2,}")
SPELT_WITHIN = 12  # words after a name


@lru_cache(maxsize=RECENT)
def all_speakers(heard: Heard, known: tuple[str, ...]) -> list[Span]:
    """Return the characters that name any public speaker. `known` are names from editors and labels."""
    transcript, everywhere = heard.transcript, range(len(heard.tagged))
    # The model has heard little Spanish, and takes its everyday words for names.
    hidden = {
        at for at in np.flatnonzero(heard.tagged > MAYBE).tolist() if transcript.cues[at] not in SPANISH
    }
    hidden |= _running_on(heard, hidden)
    parts = _parts(known) | _keys(transcript, np.flatnonzero(heard.tagged > PROBABLY).tolist())
    hidden.update(_stated(transcript, everywhere), _repeats(transcript, parts, everywhere))
    for number in range(len(heard.remarks)):
        hidden |= _around_remark(heard, number, set())[0]
    return _spans(transcript, hidden)


def one_speaker(heard: Heard, remark: int, known: Iterable[str]) -> list[Span]:
    """Return the characters that name the speaker of one remark, which is given by its position.

    Away from the remark, one word may be anyone's name, so it takes two of them or a title.
    """
    transcript = heard.transcript
    hidden, parts = _around_remark(heard, remark, _parts(known))
    repeats = set(_repeats(transcript, parts, range(len(heard.tagged)), misspelt=True))
    for at in repeats:
        if at - 1 in repeats or at + 1 in repeats or transcript.cue_at(at - 1) in TITLES:
            hidden.add(at)
    return _spans(transcript, hidden)


def repeats_of(transcript: Transcript, known: Iterable[str]) -> list[Span]:
    """Return the characters that repeat a part of the known names. No model is asked."""
    return _spans(transcript, set(_repeats(transcript, _parts(known), range(len(transcript.words)))))


def _around_remark(heard: Heard, remark: int, known: set[str]) -> tuple[set[int], set[str]]:
    """The words that name its speaker in the remark, its call and its thanks, and the parts of that name."""
    transcript, own = heard.transcript, heard.remarks[remark]
    ranked = heard.ranked[remark]
    hidden = {at for mention, chance in ranked if chance > THIS_SPEAKER for at in mention.words}
    hidden.update(stated := list(_stated(transcript, own)))
    likely = [at for mention, chance in ranked if chance > PROBABLY for at in mention.words]
    called = [mention.words for mention, _ in ranked if 0 < own.start - mention.words.start < CALLED_WITHIN]
    if called and not likely:
        likely += max(called, key=lambda words: words.start)
    parts = known | _keys(
        transcript, likely + [at for at in stated if not transcript.words[at].traits.everyday]
    )
    near = range(max(own.start - BEFORE, 0), min(own.stop + AFTER, len(heard.tagged)))
    hidden.update(_repeats(transcript, parts, near, misspelt=True), _spelt_by_the_chair(transcript, own))
    return hidden | _running_on(heard, hidden), parts


def _spelt_by_the_chair(transcript: Transcript, remark: range) -> Iterator[int]:
    """The loose letters in a remark's call and thanks, which is how live captions give a hard name."""
    for first, last in (
        (remark.start - CALLED_WITHIN, remark.start),
        (remark.stop, remark.stop + SPELT_WITHIN),
    ):
        start, end = (
            transcript.starts[at] if at < len(transcript.words) else len(transcript.text)
            for at in (max(first, 0), last)
        )
        for letters in SPELT_OUT.finditer(transcript.text, start, end):
            yield from transcript.words_in(letters.span())


def _running_on(heard: Heard, hidden: set[int]) -> set[int]:
    """The words that adjoin hidden ones with no pause, and may be the rest of the name."""
    words = heard.transcript.words
    after = {at + 1 for at in hidden if at + 1 < len(words) and not words[at].traits.pause}
    before = {at - 1 for at in hidden if at and not words[at - 1].traits.pause}
    return {at for at in after | before if heard.tagged[at] > BESIDE_A_NAME and not _is_grammar(words[at])}


def _is_grammar(word: Word) -> bool:
    return word.traits.never_name == 2 or word.key in SPANISH


def _parts(names: Iterable[str]) -> set[str]:
    keys = {look_up(word).key for name in names for word in name.split()}
    return {key for key in keys - TITLES - PARTICLES - SUFFIXES if len(key) > 1}


def _keys(transcript: Transcript, positions: Sequence[int]) -> set[str]:
    return _parts(transcript.words[at].key for at in positions if not transcript.words[at].traits.never_name)


def _stated(transcript: Transcript, within: range) -> Iterator[int]:
    """The words after each "my name is", as far as a pause or the speaker's next statement."""
    if not within:
        return
    for cue in MY_NAME.finditer(
        transcript.text, transcript.starts[within[0]], transcript.starts[within[-1]] + 1
    ):
        first = transcript.words_in((cue.end(), cue.end() + 1)).start
        words = transcript.words[first : first + GARBLED]
        ends = (
            size
            for size, (word, following) in enumerate(pairwise(words), 1)
            if word.traits.pause or following.key in NEXT_STATEMENT or following.traits.number
        )
        yield from range(first, first + min(next(ends, 2), len(words)))


def _repeats(
    transcript: Transcript, parts: set[str], within: range, *, misspelt: bool = False
) -> Iterator[int]:
    """A part of a name that is an everyday word counts only with a capital, a title or another part."""
    words = transcript.words[within.start : within.stop]
    named = parts | {
        word.key for word in words if "-" in word.key and not parts.isdisjoint(word.key.split("-"))
    }
    if misspelt:
        rare = {word.key for word in words if not word.traits.everyday and word.traits.letters > 3}
        named |= {key for key in rare if any(likeness(key, part) >= MISSPELT for part in parts)}
    found = {at for at, word in zip(within, words, strict=True) if word.key in named}
    for at in found:
        traits, before = transcript.words[at].traits, transcript.words[at - 1].traits
        is_marked = (traits.capital and before.pause < 2) or before.title == 1
        if traits.everyday < 2 or is_marked or at - 1 in found or at + 1 in found:
            yield at


def _spans(transcript: Transcript, hidden: set[int]) -> list[Span]:
    """The words' letters, with any spelling out that follows them."""
    spans = [transcript.letters_of(at) for at in hidden if transcript.words[at].traits.title != 1]
    for last in (at for at in hidden if at + 1 not in hidden):
        reach = transcript.starts[min(last + SPELT_WITHIN, len(transcript.words) - 1)]
        letters = SPELT_OUT.finditer(transcript.text, transcript.starts[last], reach + 80)
        spans += [spelling.span() for spelling in letters if spelling.start() <= reach]
    return spans
