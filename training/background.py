"""Count how common each term is in other meetings: `python -m training.background ../shared/data`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from townvoice.meeting import Meeting
from townvoice.salience import Salience, measure
from townvoice.salience.background import RAREST
from townvoice.salience.probability import MODELS
from townvoice.salience.tables import Trait
from training.salience_corpora import council_meetings, read_minutes

PASSAGE = 500  # words, about one speaker's time
FEWEST_PLACES = {"en": 6, "ja": 2}


def passages(salience: Salience) -> list[set[str]]:
    numbers = np.cumsum(salience.sentence_table["words"]) // PASSAGE
    found: dict[int, set[str]] = defaultdict(set)
    for number, sentence in zip(numbers.tolist(), salience.sentences, strict=True):
        found[number].update(sentence.terms)
    return list(found.values())


def ordinary_terms(meeting: Meeting, salience: Salience) -> set[str]:
    """Terms said at least once with no capital letter and no word that the tagger took for a name."""
    mentions = salience.mention_table
    turns = salience.sentence_table["turn"][mentions["sentence"]]
    spans = list(zip(turns.tolist(), mentions["first"].tolist(), mentions["end"].tolist(), strict=True))
    named = [
        (turn, first, end)
        for (turn, first, end), traits in zip(spans, mentions["traits"], strict=True)
        if traits & Trait.PROPER or any(letter.isupper() for letter in meeting.turns[turn].text[first:end])
    ]
    return set(salience.without(named).terms)


def shares(meetings: Iterable[tuple[str, Meeting]], fewest_places: int) -> dict[str, float]:
    """Each place counts alike. A term must be an ordinary word in several, which keeps names out."""
    by_place: dict[str, list[set[str]]] = defaultdict(list)
    ordinary_in: dict[str, set[str]] = defaultdict(set)
    for place, meeting in meetings:
        salience = measure(meeting)
        by_place[place] += passages(salience)
        for term in ordinary_terms(meeting, salience):
            ordinary_in[term].add(place)
    found: dict[str, float] = defaultdict(float)
    for held in by_place.values():
        for term, count in Counter(term for passage in held for term in passage).items():
            found[term] += count / len(held) / len(by_place)
    return {
        term: share
        for term, share in sorted(found.items())
        if len(ordinary_in[term]) >= fewest_places and share > RAREST
    }


def english_meetings(data: Path) -> Iterator[tuple[str, Meeting]]:
    """A place is a state, so that neighbours who share names do not count twice."""
    for meeting in council_meetings(data):
        yield meeting.name.split("_")[0].split("-")[-1], meeting


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    data = options.parse_args().data
    for language, meetings in (("en", english_meetings(data)), ("ja", read_minutes(data))):
        lines = [
            f"{term}\t{share:.4f}\n" for term, share in shares(meetings, FEWEST_PLACES[language]).items()
        ]
        (MODELS / f"background_{language}.tsv").write_text("".join(lines), encoding="utf-8")
