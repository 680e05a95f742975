"""Measure a meeting's salience from its turns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, Protocol, cast

import numpy as np

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting, Turn
from townvoice.salience.background import term_weights
from townvoice.salience.context import Context
from townvoice.salience.result import Salience, total_salience
from townvoice.salience.search import search_words
from townvoice.salience.spelling import plain
from townvoice.salience.tables import Mention, Parsed, tabulate

if TYPE_CHECKING:
    from spacy.tokens import Span

LANGUAGES = {"en": "english", "ja": "japanese"}
# The turn, the offset of the sentence's Doc in the turn's text, and the sentence.
Placed = tuple[int, int, "Span"]


class Grammar(Protocol):
    """What the module of a language provides."""

    def sentences(self, texts: Sequence[str], syntax: bool) -> Iterator[Placed]: ...
    def mentions(self, sentence: "Span", offset: int) -> list[Mention]: ...
    def cues(self, sentence: "Span") -> int: ...
    def names(self, sentence: "Span") -> Sequence[str]: ...


def grammar_of(meeting: Meeting) -> Grammar:
    if meeting.language not in LANGUAGES:
        raise TownVoiceError(
            f"{meeting.name}: salience can be measured in English and Japanese, but this is in "
            f"'{meeting.language}'. Use a translation."
        )
    return cast(Grammar, import_module(f"townvoice.salience.{LANGUAGES[meeting.language]}"))


def turns_of(meeting: Meeting) -> Sequence[Turn]:
    """Return a meeting's turns or, for a document, which has none, a turn for each paragraph."""
    return meeting.turns or [Turn(part.text, part.start, part.end, part.speaker) for part in meeting.segments]


def parse(meeting: Meeting, *, syntax: bool = False) -> Iterator[Placed]:
    return grammar_of(meeting).sentences([turn.text for turn in turns_of(meeting)], syntax)


def summarize(grammar: Grammar, turn: int, offset: int, sentence: "Span") -> Parsed:
    first, end = offset + sentence.start_char, offset + sentence.end_char
    return Parsed(turn, first, end, len(sentence), grammar.cues(sentence), grammar.mentions(sentence, offset))


def measure(meeting: Meeting, *, previous: tuple[Sequence[Turn], Salience] | None = None) -> Salience:
    """Split a meeting or a document into sentences, find their terms, and follow each term's salience.

    After a correction, give the turns and the salience from before as `previous`: only new text is parsed.
    """
    if previous is None:
        return measure_parsed(meeting, parse(meeting))
    old_turns, old = previous
    known = {old_turns[turn].text: list(run) for turn, run in groupby(untabulate(old), lambda one: one.turn)}
    texts = [turn.text for turn in turns_of(meeting)]
    kept = [one._replace(turn=turn) for turn, text in enumerate(texts) for one in known.get(text, ())]
    placed = grammar_of(meeting).sentences(["" if text in known else text for text in texts], False)
    # Names that only a title gave away, in turns that are not parsed again.
    unranked = {term for term, weight in zip(old.terms, old.idf, strict=True) if not weight}
    unranked -= {word for term in set(old.terms) - unranked for word in search_words(term, old.language)}
    return measure_parsed(meeting, placed, kept, unranked)


def untabulate(salience: Salience) -> list[Parsed]:
    """Return the parsed sentences that a salience was made from."""
    rows = salience.sentence_table[["turn", "first", "end", "words", "cues"]].tolist()
    parsed = [Parsed(turn, first, end, words, cues, []) for turn, first, end, words, cues in rows]
    for term, sentence, first, end, traits in salience.mention_table.tolist():
        parsed[sentence].mentions.append(Mention(salience.terms[term], first, end, traits))
    return parsed


def measure_parsed(
    meeting: Meeting, placed: Iterable[Placed], kept: Iterable[Parsed] = (), known_names: Iterable[str] = ()
) -> Salience:
    """Measure salience from newly parsed sentences, together with any `kept` from an earlier measurement."""
    grammar, turns, language = grammar_of(meeting), turns_of(meeting), meeting.language
    names = {word for turn in turns for word in re.findall(r"[^\W\d_]{3,}", plain(turn.speaker or ""))}
    names.update(known_names)
    parsed = list(kept)
    for turn, offset, sentence in placed:
        parsed.append(summarize(grammar, turn, offset, sentence))
        names.update(grammar.names(sentence))
    parsed.sort(key=lambda one: one.turn)
    # Where nobody is named, a new turn in a meeting is a new voice; a document has one author.
    is_document = all(turn.speaker is None and turn.start is None for turn in turns)
    speakers = [0 if is_document else turn.speaker or number for number, turn in enumerate(turns)]
    terms, sentences, mentions = tabulate(parsed, speakers)
    sentences["start_time"] = np.array([turns[one.turn].time_at(one.first) for one in parsed], float)
    sentences["end_time"] = np.array([turns[one.turn].time_at(one.end) for one in parsed], float)
    weights = term_weights((turn.text for turn in turns), terms, mentions, names, language)
    totals = total_salience(mentions, Context.of(terms, mentions, sentences), language, len(terms))
    return Salience(language, terms, sentences, mentions, weights, totals).with_items(meeting.items, turns)
