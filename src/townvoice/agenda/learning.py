"""Adapts the recap model to the meetings that editors have corrected, and to those with label files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from townvoice import remarks
from townvoice.agenda.chapters import cut_at
from townvoice.agenda.cutting import NEARBY, StartChances, recut
from townvoice.agenda.fitting import Example, examples, fit_examples
from townvoice.agenda.item_types import type_features
from townvoice.agenda.labelled import Labels, corrected
from townvoice.agenda.model import RecapModel
from townvoice.agenda.numerals import item_number
from townvoice.agenda.starts import start_features
from townvoice.agenda.talk import Talk
from townvoice.agenda.titles import titled
from townvoice.meeting import ITEM_TYPES, ItemType, Meeting

WORDS_FOR_AN_EXAMPLE = 1000


def adapt(
    start: RecapModel,
    checked: Iterable[Meeting],
    labelled: Iterable[tuple[Meeting, Labels]],
    finder: remarks.Model,
) -> RecapModel:
    """Return the model `start`, adjusted to recapped meetings' `checked` fields and to meetings' labels.

    `finder` is the remarks model that it will be used with. A judge with too few examples stays as it is.
    """
    from_editors = (_from_editors(meeting, finder) for meeting in checked)
    from_labels = (_from_labels(meeting, labels, start, finder) for meeting, labels in labelled)
    return fit_examples(chain(*from_editors, *from_labels), start)


def cutting_examples(found: Meeting, labels: Labels) -> Iterator[Example]:
    """Yield what the judges of starts and types can learn from the remarks model's cut of a meeting."""
    talk, items = Talk(found), labels["items"]
    starts = [talk.word_at(label["start"]) for label in items[1:]]
    labelled = range(talk.word_at(items[0]["start"]), talk.word_at(items[-1]["end"]))
    yield from _start_examples(found, starts, [labelled])
    edges = [labelled.start, *starts, labelled.stop]
    types = [(range(*words), label["type"]) for words, label in zip(pairwise(edges), items, strict=True)]
    for cut in (found.items, cut_at(talk, starts, found.items)):
        yield from _type_examples(replace(found, items=tuple(cut)), types)


def describing_examples(found: Meeting, labels: Labels, model: RecapModel) -> Iterator[Example]:
    """Yield what the other judges can learn from the items into which the model cuts and titles a meeting."""
    talk = Talk(found)
    items = recut(talk, found.items, StartChances.judged(talk, found.items, model), model)
    items = titled(talk, items, model)
    items = [replace(item, number=item_number(talk, item.words)) for item in items]
    return examples(corrected(replace(found, items=tuple(items)), labels))


def _from_editors(meeting: Meeting, finder: remarks.Model) -> Iterator[Example]:
    yield from examples(meeting)
    settled = [item.words for item in meeting.items if "start" in item.checked]
    types = [(item.words, item.type) for item in meeting.items if "type" in item.checked]
    if settled or types:
        # These judges read the remarks model's first cut, which the stored items no longer show.
        first_cut = replace(meeting, items=remarks.find_remarks(meeting, model=finder).items)
        edges = {edge for words in settled for edge in (words.start, words.stop)}
        yield from _start_examples(first_cut, sorted(edges - {0, meeting.items[-1].words.stop}), settled)
        yield from _type_examples(first_cut, types)


def _from_labels(
    meeting: Meeting, labels: Labels, start: RecapModel, finder: remarks.Model
) -> Iterator[Example]:
    found = remarks.find_remarks(meeting, model=finder)
    if found.items:
        yield from cutting_examples(found, labels)
        yield from describing_examples(found, labels, start)


def _type_examples(found: Meeting, known: Sequence[tuple[range, ItemType | None]]) -> Iterator[Example]:
    """An item's right type is the one that is `known` for more than half of its words."""
    for item, row in zip(found.items, type_features(Talk(found), found.items), strict=True):
        shares: Counter[ItemType | None] = Counter({None: 0})
        for words, item_type in known:
            shares[item_type] += max(min(words.stop, item.words.stop) - max(words.start, item.words.start), 0)
        ((right, words_in),) = shares.most_common(1)
        if right and words_in > len(item.words) / 2:
            # An item with many remarks counts several times, since a wrong type misplaces them all.
            times = 1 + int(row["public's share"] * len(item.words) / WORDS_FOR_AN_EXAMPLE)
            yield from [(f"type {each}", row, each == right) for each in ITEM_TYPES] * min(times, 5)


def _start_examples(found: Meeting, starts: Sequence[int], known: Sequence[range]) -> Iterator[Example]:
    """`known` are the runs of words in which no item begins but at one of the `starts`."""
    described = start_features(Talk(found), found.items)
    nearest = {word: min(described, key=lambda place: abs(place - word), default=0) for word in starts}
    right = {place for word, place in nearest.items() if abs(place - word) <= NEARBY}
    for place, row in described.items():
        if place in right or any(place in words for words in known):
            yield "start", row, place in right
