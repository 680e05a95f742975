"""Ties a post to a sentence, and follows that sentence through corrections and redactions."""

from collections import defaultdict
from collections.abc import Iterable

from townvoice.debate.models import Passage
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.published import Sentence, View
from townvoice.library.store.transactions import writing
from townvoice.privacy import MASK
from townvoice.revision.fixes import read_passage
from townvoice.web.transcript import layout_of


def view_of(meeting: Meeting) -> View:
    return layout_of(meeting).view


def passage_at(view: View, sentence: Sentence | None) -> Passage:
    """Not saved. With no sentence, it is the meeting as a whole."""
    anchor = list(map(list, view.anchor(sentence.span))) if sentence else None
    return _placed(Passage(meeting=view.meeting, anchor=anchor), view, sentence)


def sentence_saying(view: View, text: str, near: int) -> Sentence | None:
    """The nearest sentence with those published words. A correction may have renumbered it."""
    words = text.split()
    if 0 <= near < len(view.sentences) and view.sentences[near].text.split() == words:
        return view.sentences[near]
    same = (sentence for sentence in view.sentences if sentence.text.split() == words)
    return min(same, key=lambda sentence: abs(sentence.number - near), default=None)


def chosen_passage(meeting: Meeting, number: int, text: str) -> Passage:
    """For the sentence that a reader saw, by its number and its words."""
    view = view_of(meeting)
    if not (sentence := sentence_saying(view, text, number)):
        raise TownVoiceError("An editor has just changed that sentence. Check it here, and send this again.")
    if is_withheld(sentence):
        raise TownVoiceError("That sentence is withheld, so nothing can be attached to it. Choose another.")
    return passage_at(view, sentence)


def is_withheld(sentence: Sentence) -> bool:
    return not any(map(str.isalnum, sentence.text.replace(MASK, ""))) and MASK in sentence.text


def refresh(passages: Iterable[Passage | None]) -> None:
    """Bring them up to their meetings' revisions. That is stored, so that lists need open no meeting."""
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
    """Before passages are looked up or ordered by their sentence."""
    stale = Passage.objects.filter(meeting=meeting).exclude(revision=meeting.revision)
    refresh(stale.select_related("meeting"))


def _placed(passage: Passage, view: View, sentence: Sentence | None) -> Passage:
    passage.revision = view.meeting.revision
    passage.sentence, passage.start, passage.text = (
        (sentence.number, sentence.start, sentence.text) if sentence else (None, None, "")
    )
    return passage
