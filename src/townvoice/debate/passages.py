"""Tie a post to a sentence, and follow that sentence through corrections and redactions."""

from collections import defaultdict
from collections.abc import Iterable

from townvoice.debate.models import Passage
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.published import Sentence, View
from townvoice.library.store.transactions import writing
from townvoice.revision.fixes import read_passage
from townvoice.revision.masking import is_only_masks
from townvoice.web.transcript import layout_of


def view_of(meeting: Meeting) -> View:
    return layout_of(meeting).view


def passage_at(view: View, sentence: Sentence | None) -> Passage:
    """Return an unsaved passage for a sentence, or for the whole meeting if `sentence` is None."""
    anchor = list(map(list, view.anchor(sentence.span))) if sentence else None
    return _placed(Passage(meeting=view.meeting, anchor=anchor), view, sentence)


def sentence_saying(view: View, text: str, near: int) -> Sentence | None:
    """Return the sentence with those published words that is nearest to `near`, its former number."""
    words = text.split()
    if 0 <= near < len(view.sentences) and view.sentences[near].text.split() == words:
        return view.sentences[near]
    same = (sentence for sentence in view.sentences if sentence.text.split() == words)
    return min(same, key=lambda sentence: abs(sentence.number - near), default=None)


def chosen_passage(meeting: Meeting, number: int, text: str) -> Passage:
    """Return an unsaved passage for the sentence that a reader saw, given its number and its words."""
    view = view_of(meeting)
    if not (sentence := sentence_saying(view, text, number)):
        raise TownVoiceError("An editor has just changed that sentence. Check it here, and send this again.")
    if is_withheld(sentence):
        raise TownVoiceError("That sentence is withheld, so nothing can be attached to it. Choose another.")
    return passage_at(view, sentence)


def is_withheld(sentence: Sentence) -> bool:
    return is_only_masks(sentence.text)


def refresh(passages: Iterable[Passage | None]) -> None:
    """Update each passage's sentence, time and text if its meeting has changed since.

    The result is stored, so that lists of posts need not open any meeting.
    """
    stale = defaultdict(list)
    for passage in passages:
        if passage and passage.revision != passage.meeting.revision:
            stale[passage.meeting].append(passage)
    for meeting, group in stale.items():
        view = view_of(meeting)
        for passage in group:
            _placed(passage, view, view.sentence_of(read_passage(passage.anchor)) if passage.anchor else None)
        with writing():
            Passage.objects.bulk_update(group, ["revision", "sentence", "start", "text"])


def refresh_meeting(meeting: Meeting) -> None:
    """Refresh all of a meeting's passages. Call it before looking them up or ordering them by sentence."""
    stale = Passage.objects.filter(meeting=meeting).exclude(revision=meeting.revision)
    refresh(stale.select_related("meeting"))


def _placed(passage: Passage, view: View, sentence: Sentence | None) -> Passage:
    passage.revision = view.meeting.revision
    passage.sentence, passage.start, passage.text = (
        (sentence.number, sentence.start, sentence.text) if sentence else (None, None, "")
    )
    return passage
