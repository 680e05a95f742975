"""Adapts the recap model to the meetings that editors have corrected, and to those with label files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from townvoice import remarks
from townvoice.agenda.fitting import Example, examples, fit_examples
from townvoice.agenda.labelled import Labels, corrected
from townvoice.agenda.model import RecapModel
from townvoice.agenda.outline import outline
from townvoice.agenda.starts import NEARBY, recut, start_features
from townvoice.agenda.talk import Talk
from townvoice.meeting import Meeting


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


def labelled_start_examples(found: Meeting, labels: Labels) -> Iterator[Example]:
    """Yield each place where an item may begin, with whether it is the nearest to a labelled start."""
    talk = Talk(found)
    starts = [talk.word_at(label["start"]) for label in labels["items"][1:]]
    labelled = range(talk.word_at(labels["items"][0]["start"]), talk.word_at(labels["items"][-1]["end"]))
    return _start_examples(found, starts, [labelled])


def labelled_examples(meeting: Meeting, labels: Labels, *, titles: bool) -> Iterator[Example]:
    """Yield what the other judges can learn from a meeting that is cut into items."""
    numbered = replace(meeting, items=tuple(outline(Talk(meeting), meeting.items, None, ()).items))
    return examples(corrected(numbered, labels, titles=titles))


def _from_editors(meeting: Meeting, finder: remarks.Model) -> Iterator[Example]:
    yield from examples(meeting)
    if settled := [item.words for item in meeting.items if "start" in item.checked]:
        # The judge of starts reads the remarks model's first cut, which the stored items no longer show.
        first_cut = replace(meeting, items=remarks.find_remarks(meeting, model=finder).items)
        edges = {edge for words in settled for edge in (words.start, words.stop)}
        yield from _start_examples(first_cut, sorted(edges - {0, meeting.items[-1].words.stop}), settled)


def _from_labels(
    meeting: Meeting, labels: Labels, start: RecapModel, finder: remarks.Model
) -> Iterator[Example]:
    found = remarks.find_remarks(meeting, model=finder)
    if found.items:
        yield from labelled_start_examples(found, labels)
        items = recut(Talk(found), found.items, start)
        yield from labelled_examples(replace(found, items=tuple(items)), labels, titles=True)


def _start_examples(found: Meeting, starts: Sequence[int], known: Sequence[range]) -> Iterator[Example]:
    """`known` are the runs of words in which no item begins but at one of the `starts`."""
    described = start_features(Talk(found), found.items)
    nearest = {word: min(described, key=lambda place: abs(place - word), default=0) for word in starts}
    right = {place for word, place in nearest.items() if abs(place - word) <= NEARBY}
    for place, row in described.items():
        if place in right or any(place in words for words in known):
            yield "start", row, place in right
