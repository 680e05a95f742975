"""An editor's fixes. Each is logged, the log is replayed over the original words, and inference runs again.

Turns are given by their present positions. Fixes are made against `meeting.revision`: one made from a page
that is out of date is refused, since its positions may now mean other words.
"""

from collections.abc import Callable
from dataclasses import asdict, replace

from django.db.models import QuerySet
from django.utils import timezone

from townvoice import remarks
from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import Earlier, pins, prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.analysing.settled import RELABELLING, Settled
from townvoice.library.folder import current_library
from townvoice.library.models import Action, Correction, Meeting, Remark, Status, Transcript, Turn
from townvoice.library.store.blobs import unpack_original, unpack_remarks
from townvoice.library.store.rows import store
from townvoice.library.store.transactions import snapshot, writing
from townvoice.meeting import KINDS, ROLES
from townvoice.revision.anchors import Anchor
from townvoice.revision.replay import Edit, replay
from townvoice.revision.words import TOKEN, Words, common_length
from townvoice.spans import TurnSpan

LABELS: dict[str, tuple[str, ...]] = {"section": KINDS, "role": ROLES, "kind": KINDS}
LONGEST_NAME = 200
MOST_NEW_CHARACTERS = 20_000

Place = Callable[[Words], tuple[range, str]]  # the words that a fix is about, and its value


def set_label(
    meeting: Meeting, field: str, value: str, first: int, last: int | None = None, *, author: str = ""
) -> Correction:
    """Pin the section, role or kind of one turn or a run of them."""
    if value not in LABELS.get(field, ()):
        choices = "; ".join(f"{name}: {', '.join(values)}" for name, values in LABELS.items())
        raise TownVoiceError(f'"{value}" is not a {field}. Choose from {choices}.')
    if not meeting.model:
        raise TownVoiceError(f"{meeting}: remarks are found only in meetings held in English.")
    return _correct(meeting, field, author, lambda words: (_turns(words, first, last), value))


def set_name(remark: Remark, name: str, *, author: str = "") -> Correction:
    """An empty name takes the name off."""
    return _about_remark(remark, Action.NAME, _short(name), author)


def set_topic(remark: Remark, topic: str, *, author: str = "") -> Correction:
    names = AnalysisSettings.of(current_library()).taxonomy.names
    for name in names:
        if name.casefold() == topic.strip().casefold():
            return _about_remark(remark, Action.TOPIC, name, author)
    raise TownVoiceError(f'"{topic}" is not one of this library\'s topics: {"; ".join(names)}.')


def withhold(remark: Remark, *, author: str = "") -> Correction:
    return _about_remark(remark, Action.WITHHOLD, "", author)


def verify(remark: Remark, *, author: str = "") -> Correction:
    """Say that its words were checked against the recording."""
    return _about_remark(remark, Action.VERIFY, "", author)


def redact(meeting: Meeting, span: TurnSpan, *, author: str = "") -> Correction:
    """Hide every word that a span of `Turn.original` touches."""
    return _correct(meeting, Action.REDACT, author, lambda words: (_span(words, span), ""))


def fix_words(meeting: Meeting, turn: int, text: str, *, author: str = "") -> Correction:
    """Give a turn's whole text as it should be. Only the part that differs is logged."""
    text = " ".join(text.split())

    def place(words: Words) -> tuple[range, str]:
        old = words.text(_turns(words, turn))
        if not text or text == old:
            raise TownVoiceError(
                "The words are unchanged." if text else "A turn needs words. Redact or join it."
            )
        if len(text) > len(old) + MOST_NEW_CHARACTERS:
            raise TownVoiceError(f"A fix may add at most {MOST_NEW_CHARACTERS:,} characters.")
        # The fix takes in an unchanged word at each end, so that even an insertion has words to hold on to.
        head = common_length(old, text)
        tail = common_length(old[head:][::-1], text[head:][::-1])
        places = [match.span() for match in TOKEN.finditer(old)]
        start = max((start for start, end in places if end < head), default=0)
        end = min((end for start, end in places if start > len(old) - tail), default=len(old))
        return words.of_span(TurnSpan(turn, start, end)), text[start : len(text) - (len(old) - end)]

    return _correct(meeting, Action.WORDS, author, place)


def split(meeting: Meeting, turn: int, offset: int, *, speaker: str = "", author: str = "") -> Correction:
    """Start a new turn at the word that holds or follows `offset`. Its speaker is unknown unless given."""

    def place(words: Words) -> tuple[range, str]:
        whole = _turns(words, turn)
        rest = words.of_span(TurnSpan(turn, offset, len(words.turns[turn].text)))
        if not rest or rest == whole:
            raise TownVoiceError("A split needs words on both sides. Choose a place inside the turn.")
        return rest[:6], _short(speaker)

    return _correct(meeting, Action.SPLIT, author, place)


def join(meeting: Meeting, turn: int, *, author: str = "") -> Correction:
    """Join a turn and the next."""

    def place(words: Words) -> tuple[range, str]:
        seam = _turns(words, turn).stop
        return range(seam - 1, _turns(words, turn + 1).start + 1), ""

    return _correct(meeting, Action.JOIN, author, place)


def undo(correction: Correction) -> None:
    """Any fix, not only the last. It stays in the log."""
    _set_undone(correction, True)


def redo(correction: Correction) -> None:
    _set_undone(correction, False)


def to_review(meeting: Meeting | None = None) -> QuerySet[Remark]:
    """Unverified remarks, the least confident first."""
    found = Remark.objects.filter(verified=False).select_related("meeting__town").order_by("confidence")
    return found.filter(meeting=meeting) if meeting else found


def explain(meeting: Meeting) -> list[list[str]]:
    """The model's reasons for each turn. They may quote unmasked words: for editors only."""
    if not meeting.model:
        return [[] for _ in range(meeting.turns.count())]
    with snapshot():
        original = unpack_original(Transcript.objects.get(meeting=meeting).original)
        state, stored = replay(original.turns, edits_of(meeting)), current_words(meeting).turns
    # The replayed turns have the signals that inference reads, and the stored ones what it decided.
    turns = tuple(
        replace(labelled, likeness=turn.likeness, opening=turn.opening)
        for turn, labelled in zip(state.words.turns, stored, strict=True)
    )
    model = AnalysisSettings.of(current_library()).model
    return remarks.explain(replace(original, turns=turns), model=model, pins=pins(state))


def edits_of(meeting: Meeting) -> list[Edit]:
    log = meeting.corrections.filter(undone_at=None)
    return [Edit(fix.pk, fix.action, Anchor(**fix.anchor), fix.value) for fix in log]


def current_words(meeting: Meeting) -> Words:
    return Words([turn.as_plain() for turn in Turn.objects.filter(meeting=meeting)])


def settled_labels(meeting: Meeting) -> Settled | None:
    if not (meeting.checked and meeting.model):
        return None
    found = Transcript.objects.values_list("found", flat=True).get(meeting=meeting)
    return Settled(current_words(meeting).turns, unpack_remarks(found), meeting.model)


def apply_log(meeting: Meeting, settings: AnalysisSettings, action: str = "") -> None:
    """Inside `writing()`, after a fix of that `action` was made, undone or redone."""
    transcript = Transcript.objects.get(meeting=meeting)
    rows = list(Turn.objects.filter(meeting=meeting))
    turns, masks = [row.as_plain() for row in rows], [row.masks for row in rows]
    earlier = Earlier(turns, masks, unpack_remarks(transcript.found), bytes(transcript.full_salience))
    original = unpack_original(transcript.original)
    edits, document = edits_of(meeting), meeting.kind == "document"
    settled = None if action in RELABELLING else settled_labels(meeting)
    store(meeting, prepare(original, settings, edits, document=document, earlier=earlier, settled=settled))


def _correct(meeting: Meeting, action: str, author: str, place: Place) -> Correction:
    settings, seen = AnalysisSettings.of(current_library()), meeting.revision
    with writing():
        fresh = Meeting.objects.filter(pk=meeting.pk, status=Status.ANALYSED, revision=seen).first()
        if fresh is None:
            raise TownVoiceError(f"{meeting} has changed since you opened it. Reload it, and try again.")
        words = current_words(fresh)
        passage, value = place(words)
        anchor = asdict(Anchor.over(words, passage))
        correction = fresh.corrections.create(action=action, anchor=anchor, value=value, author=author)
        apply_log(fresh, settings, action)
    meeting.refresh_from_db()
    return correction


def _set_undone(correction: Correction, undone: bool) -> None:
    settings = AnalysisSettings.of(current_library())
    with writing():
        correction.undone_at = timezone.now() if undone else None
        correction.save(update_fields=["undone_at"])
        correction.meeting.refresh_from_db()
        apply_log(correction.meeting, settings, correction.action)


def _about_remark(remark: Remark, action: str, value: str, author: str) -> Correction:
    """By its id, which still means the same words when its turns' positions do not."""
    with writing():
        now = Remark.everything.filter(id=remark.id).select_related("meeting").first()
        if now is None:
            raise TownVoiceError("That remark has changed since you opened it. Reload it, and try again.")
        return _correct(
            now.meeting, action, author, lambda w: (_turns(w, now.turns[0], now.turns[-1]), value)
        )


def _turns(words: Words, first: int, last: int | None = None) -> range:
    last = first if last is None else last
    if not 0 <= first <= last < len(words.turns):
        raise TownVoiceError(f"There is no such turn: this meeting's run from 0 to {len(words.turns) - 1}.")
    return words.of_turns(first, last)


def _span(words: Words, span: TurnSpan) -> range:
    _turns(words, span.turn)
    if span.start >= span.end or not (passage := words.of_span(span)):
        raise TownVoiceError("No words are selected. Select the words to redact.")
    return passage


def _short(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise TownVoiceError(f"A name has at most {LONGEST_NAME} characters.")
    return " ".join(name.split())
