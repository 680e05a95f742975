"""An editor's fixes. Each is added to the meeting's log, and the meeting is analysed again with that log.

Turns are given by their present positions. A fix is made against `meeting.revision`: one made from a page
that is out of date is refused, since its positions may now mean other words.
"""

from django.db.models import QuerySet

from townvoice import cache, pipeline
from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import ResultsUsed, prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.folder import current_library
from townvoice.library.models import Correction, Meeting, Remark
from townvoice.library.store.loading import Stored, load
from townvoice.library.store.log import add_fix, add_remark_fix, set_undone
from townvoice.meeting import KINDS, ROLES, TOPIC_RANKS
from townvoice.revision import making
from townvoice.revision.fixes import Fix
from townvoice.revision.rewording import reword
from townvoice.revision.settling import fixed_remarks
from townvoice.revision.words import spellings
from townvoice.spans import TurnSpan

LABELS: dict[str, tuple[str, ...]] = {"section": KINDS, "role": ROLES, "kind": KINDS}
LONGEST_NAME = 200
MOST_NEW_CHARACTERS = 20_000


def set_label(
    meeting: Meeting, field: str, value: str, first: int, last: int | None = None, *, author: str = ""
) -> Correction:
    """Pin the section, role or kind of one turn, or of those from `first` to `last`."""
    if value not in LABELS.get(field, ()):
        choices = "; ".join(f"{name}: {', '.join(values)}" for name, values in LABELS.items())
        raise TownVoiceError(f'"{value}" is not a {field}. Choose from {choices}.')
    if not meeting.model:
        raise TownVoiceError(f"{meeting}: remarks are found only in meetings held in English.")
    turns = (first, first if last is None else last)
    return add_fix(meeting, author, lambda stored: making.about_turns(stored.revised, field, value, *turns))


def set_name(remark: Remark, name: str, *, author: str = "") -> Correction:
    """Give the name of a remark's speaker. An empty name takes the name off."""
    return _about_remark(remark, "name", checked_name(name), author)


def set_topic(remark: Remark, topic: str, *further: str, author: str = "") -> Correction:
    """Give a remark its main topic and up to two further ones, in place of all that it has."""
    taxonomy = AnalysisSettings.of(current_library()).taxonomy
    names = dict.fromkeys(taxonomy.spelling_of(typed) for typed in (topic, *filter(None, further)))
    if len(names) > len(TOPIC_RANKS):
        raise TownVoiceError(f"A remark has at most {len(TOPIC_RANKS)} topics.")
    return _about_remark(remark, "topic", "\n".join(names), author)


def withhold(remark: Remark, *, author: str = "") -> Correction:
    """Hide a remark, and its speaker's name in the rest of the meeting."""

    def make(stored: Stored, now: Remark) -> Fix:
        return making.about_remark(stored.revised, "withhold", now.turns, now.original_name or "")

    return add_remark_fix(remark, author, make)


def withhold_turn(meeting: Meeting, turn: int, *, author: str = "") -> Correction:
    """Hide a turn that is not in any remark, such as a part of a speech that the model missed."""
    return add_fix(
        meeting, author, lambda stored: making.about_turns(stored.revised, "withhold", "", turn, turn)
    )


def verify(remark: Remark, *, author: str = "") -> Correction:
    """Record that a remark's words and name match the recording. The mark lapses if either changes."""

    def make(stored: Stored, now: Remark) -> Fix:
        if (now.text, now.name) != (remark.text, remark.name):
            raise TownVoiceError("That remark has changed since you opened it. Check it again.")
        at, analysed = stored.remarks.index(now), stored.earlier.meeting
        is_typed = any(named == at for _, named in fixed_remarks(analysed, stored.revised, "name"))
        return making.verify(stored.revised, analysed.remarks[at], name_is_typed=is_typed)

    return add_remark_fix(remark, author, make)


def set_remark(meeting: Meeting, first: int, last: int, *, author: str = "") -> Correction:
    """Make the public's turns from `first` to `last` into exactly one remark."""

    def make(stored: Stored) -> Fix:
        turns = making.turns_between(stored.revised, first, last)
        if not (own := [at for at in turns if stored.turns[at].kind != "other"]):
            raise TownVoiceError("None of those turns is the public's. Mark them as a comment first.")
        return making.about_remark(stored.revised, "remark", own)

    return add_fix(meeting, author, make)


def redact(meeting: Meeting, *spans: TurnSpan, author: str = "") -> Correction:
    """Hide every word that the spans of `Turn.original` touch. One undo brings them all back."""
    return add_fix(meeting, author, lambda stored: making.redact(stored.revised, spans))


def redact_everywhere(meeting: Meeting, words: str, *, author: str = "") -> Correction:
    """Hide those words wherever the meeting has them: in its speech, its names and its speakers' labels."""
    return add_fix(
        meeting, author, lambda stored: making.redact_everywhere(stored.revised, checked_name(words))
    )


def unmask(meeting: Meeting, span: TurnSpan, *, author: str = "") -> Correction:
    """Show words that were masked automatically, and need not have been. A redaction is undone instead."""
    return add_fix(meeting, author, lambda stored: making.unmask(stored.revised, span))


def fix_words(meeting: Meeting, turn: int, text: str, *, author: str = "") -> Correction:
    """Replace a turn's text with the corrected `text`. Only the words that differ are logged."""

    def make(stored: Stored) -> Fix:
        revised = stored.revised
        making.turns_between(revised, turn, turn)
        if not text.strip():
            raise TownVoiceError("A turn needs words. Redact or join it.")
        if len(text) > len(revised.turns[turn].text) + MOST_NEW_CHARACTERS:
            raise TownVoiceError(f"A fix may add at most {MOST_NEW_CHARACTERS:,} characters.")
        fix = reword(revised, [(revised.of_turns(turn, turn), spellings(text))], len(stored.log))
        if not fix.changes:
            raise TownVoiceError("The words are unchanged.")
        return fix

    return add_fix(meeting, author, make)


def split(meeting: Meeting, turn: int, offset: int, *, speaker: str = "", author: str = "") -> Correction:
    """Start a new turn at the word that holds or follows `offset`. Its speaker is unknown unless given."""
    return add_fix(
        meeting, author, lambda stored: making.split(stored.revised, turn, offset, checked_name(speaker))
    )


def join(meeting: Meeting, turn: int, *, author: str = "") -> Correction:
    """Join a turn and the next."""
    return add_fix(meeting, author, lambda stored: making.join(stored.revised, turn))


def release(meeting: Meeting, *, author: str = "") -> Correction:
    """Publish a meeting that is held because hidden words could not be placed in its new transcript."""

    def make(stored: Stored) -> Fix:
        if not stored.meeting.held:
            raise TownVoiceError(f"{meeting} is already published.")
        return Fix("release")

    return add_fix(meeting, author, make)


def undo(correction: Correction) -> None:
    """Take back a fix, which need not be the latest. It stays in the log, marked as undone."""
    set_undone([correction], True)


def redo(correction: Correction) -> None:
    """Put back in force a fix that was undone."""
    set_undone([correction], False)


def to_review(meeting: Meeting | None = None) -> QuerySet[Remark]:
    """Return the unverified remarks, the least confident first."""
    found = Remark.objects.filter(verified=False).select_related("meeting__town").order_by("confidence")
    return found.filter(meeting=meeting) if meeting else found


def get_ready(meeting: Meeting) -> None:
    """Load the models and read the meeting now, so that the first fix to it is as quick as later ones."""
    stored = load(meeting)
    if meeting.model:
        pipeline.load_networks()
    prepare(stored.material, AnalysisSettings.of(current_library()), stored.earlier)


def explain(meeting: Meeting) -> list[list[str]]:
    """Return the model's reasons for each turn. They may quote unmasked words: for editors only."""
    stored = load(meeting)
    if not meeting.model:
        return [[] for _ in stored.turns]
    with cache.kept_in(ResultsUsed(stored.material.results)):
        return pipeline.explain(
            stored.material.original, stored.revised, AnalysisSettings.of(current_library()).model
        )


def _about_remark(remark: Remark, action: str, value: str, author: str) -> Correction:
    return add_remark_fix(
        remark, author, lambda stored, now: making.about_remark(stored.revised, action, now.turns, value)
    )


def checked_name(name: str) -> str:
    """Return a typed name with single spaces, or refuse one that is too long."""
    if len(name) > LONGEST_NAME:
        raise TownVoiceError(f"A name has at most {LONGEST_NAME} characters.")
    return " ".join(name.split())
