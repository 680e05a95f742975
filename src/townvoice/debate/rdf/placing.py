"""Find the meeting and the sentence in this library that an imported annotation points to."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import takewhile

from townvoice.debate.models import Passage
from townvoice.debate.passages import passage_at, sentence_saying, view_of
from townvoice.debate.rdf.annotations import Place
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Status
from townvoice.library.published import Sentence, View
from townvoice.library.store.towns import town_slug
from townvoice.privacy import MASK
from townvoice.revision.anchors import Anchor
from townvoice.revision.masking import is_only_masks

MEETING_URL = re.compile(r"/meetings/([0-9a-z]+)/?(?:[?#]|$)")
CONTEXT_WORDS = 12
CONTEXT_CHARACTERS = 200
SAME_SECOND = 0.11  # an export rounds times to a tenth


def passage_for(place: Place) -> Passage:
    """Return an unsaved passage for the place. Raises TownVoiceError if it is not in this library."""
    view = view_of(_meeting(place))
    if not place.quote.strip() and place.sentence is None and place.seconds is None:
        return passage_at(view, None)
    if not (sentence := _sentence(view, place)):
        raise TownVoiceError(f"the sentence that it points to is not in {view.meeting}.")
    return passage_at(view, sentence)


def _meeting(place: Place) -> Meeting:
    """Return the meeting that a place names: by the id in its address, or else by its town and date."""
    held = Meeting.objects.filter(status=Status.ANALYSED).select_related("town")
    found = list(held.filter(key=_meeting_key(place)))
    with suppress(ValueError):
        found = found or list(
            held.filter(town__slug=town_slug(place.town), date=date.fromisoformat(place.date))
        )
    if len(found) > 1:
        found = [each for each in found if place.quote.strip() and _sentence(view_of(each), place)]
    if len(found) != 1:
        named = " ".join(filter(None, [place.source, place.town, place.date]))
        raise TownVoiceError(f"{named!r:.300} is no post or meeting of this library. Add that first.")
    return found[0]


def _meeting_key(place: Place) -> str:
    key = MEETING_URL.search(place.source)
    return key[1] if key else ""


def _sentence(view: View, place: Place) -> Sentence | None:
    """Return the sentence that a place quotes.

    Its time and number only tell repeats apart, unless it has no quotation.
    """
    if not view.sentences:
        return None
    near = _nearest(view, place)
    if not place.quote.strip():
        return view.sentences[near] if near is not None and near < len(view.sentences) else None
    if is_only_masks(place.quote):
        return _withheld_sentence(view, place, near)
    exact = sentence_saying(view, place.quote, near) if near is not None else None
    if exact and exact.number == near:
        return exact
    context = place.prefix[-CONTEXT_CHARACTERS:], place.suffix[:CONTEXT_CHARACTERS]
    anchored = view.sentence_of(Anchor(place.quote, *context, place.seconds))
    return anchored or exact or sentence_saying(view, place.quote, 0)


def _nearest(view: View, place: Place) -> int | None:
    """Return the number of the sentence nearest to a place.

    Its time counts first, since corrections renumber sentences but leave their times.
    """
    if place.seconds is None or view.sentences[0].start is None:
        return place.sentence
    if same_time := [each.number for each in view.sentences if _begins_at(each, place)]:
        return min(same_time, key=lambda number: abs(number - (place.sentence or 0)))
    return view.salience.sentence_at(place.seconds) if place.sentence is None else place.sentence


def _begins_at(sentence: Sentence, place: Place) -> bool:
    if sentence.start is None or place.seconds is None:
        return False
    return abs(sentence.start - place.seconds) < SAME_SECOND


def _withheld_sentence(view: View, place: Place, near: int | None) -> Sentence | None:
    """Return the withheld sentence that a place points to.

    A mask alone would fit any of them, so its time or its neighbours decide.
    """
    guess = view.sentences[min(near or 0, len(view.sentences) - 1)]
    is_same_file = _meeting_key(place) == view.meeting.key
    if is_same_file and _begins_at(guess, place):
        return guess
    masks_before, before = _past_masks(place.prefix.split()[::-1])
    masks_after, after = _past_masks(place.suffix.split())
    if not before and not after:
        return guess if is_same_file and place.seconds is None and near == guess.number else None
    nearby = Anchor("", seconds=place.seconds, position=view.revised.of_span(guess.span).start)
    opening = view.sentence_of(replace(nearby, quote=" ".join(before[:1]), prefix=" ".join(before[:0:-1])))
    closing = view.sentence_of(replace(nearby, quote=" ".join(after[:1]), suffix=" ".join(after[1:])))
    if (before and not opening) or (after and not closing):
        return None
    first = opening.number + 1 if opening else 0
    count = (closing.number if closing else len(view.sentences)) - first
    expected = masks_before + 1 + masks_after
    # Another transcript splits the same remark into a few more or fewer sentences.
    is_same_stretch = count > 0 and abs(count - expected) <= max(expected / 2, 2)
    return view.sentences[first + masks_before * count // expected] if is_same_stretch else None


def _past_masks(words: list[str]) -> tuple[int, list[str]]:
    """Return how many masks the words begin with, and the published words that follow those."""
    masks = len(list(takewhile(MASK.__eq__, words)))
    return masks, words[masks : masks + CONTEXT_WORDS]
