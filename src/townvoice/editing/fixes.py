"""From what an editor pressed or typed to the library's corrections."""

from collections.abc import Callable
from dataclasses import dataclass

from townvoice.errors import TownVoiceError
from townvoice.library import corrections
from townvoice.library.models import Meeting, Remark
from townvoice.library.store.transactions import writing
from townvoice.revision.words import Words, tokens
from townvoice.spans import TurnSpan

MOST_REDACTIONS = 20


@dataclass(frozen=True, slots=True)
class Fix:
    meeting: Meeting  # with the revision that the editor saw
    author: str
    turn: int
    value: str = ""
    first: int | None = None
    last: int | None = None
    near: int | None = None
    everywhere: bool = False


def apply(name: str, fix: Fix) -> str:
    """Returns what was done, and what followed from it."""
    if name not in FIXES:
        raise TownVoiceError(f"There is no such fix. Choose from {', '.join(FIXES)}.")
    with writing():
        if not Meeting.objects.filter(pk=fix.meeting.pk, revision=fix.meeting.revision).exists():
            raise TownVoiceError(
                "The meeting has changed since you opened this page. Check it, and try again."
            )
        before = _labels(fix.meeting)
        done = FIXES[name](fix)
        after = _labels(fix.meeting)
    if name not in corrections.LABELS:
        return done
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    remarks = Remark.everything.filter(meeting=fix.meeting).count()
    return f"{done} {_counted(changed, 'turn')} changed, and the meeting has {_counted(remarks, 'remark')}."


def remark_of(meeting: Meeting, turn: int) -> Remark | None:
    """Even a withheld one."""
    places = Remark.everything.filter(meeting=meeting).values_list("id", "turns")
    return Remark.everything.filter(id__in=[id for id, turns in places if turn in turns]).first()


def occurrences(words: Words, typed: str) -> list[TurnSpan]:
    """In any letter case, and whatever punctuation lies between the words."""
    wanted = [token for token in tokens(typed) if token.isalnum()]
    if not wanted:
        raise TownVoiceError("Select some words of the turn first, or type them.")
    places = [at for at, token in enumerate(words.tokens) if token.isalnum()]
    spoken = [words.tokens[at] for at in places]
    starts = (
        at
        for at, token in enumerate(spoken)
        if token == wanted[0] and spoken[at : at + len(wanted)] == wanted
    )
    return [
        span for at in starts for span in words.spans(range(places[at], places[at + len(wanted) - 1] + 1))
    ]


def _labels(meeting: Meeting) -> list[tuple[str, str, str]]:
    return list(meeting.turns.values_list("section", "role", "kind"))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _remark(fix: Fix) -> Remark:
    if remark := remark_of(fix.meeting, fix.turn):
        return remark
    raise TownVoiceError("This turn is not a public remark. Mark it as a comment or a hearing remark first.")


def _here(fix: Fix, found: list[TurnSpan]) -> list[TurnSpan]:
    if here := [span for span in found if span.turn == fix.turn]:
        return here
    raise TownVoiceError(
        f"This turn does not have the words “{fix.value[:100]}”. Type whole words, as saved."
    )


def _section(fix: Fix) -> str:
    first, last = sorted(fix.turn if end is None else end - 1 for end in (fix.first, fix.last))
    count = fix.meeting.turns.count()
    if first < 0 or last >= count:
        raise TownVoiceError(f"This meeting’s turns run from 1 to {count}.")
    corrections.set_label(fix.meeting, "section", fix.value, first, last, author=fix.author)
    return "The period is set."


def _role(fix: Fix) -> str:
    corrections.set_label(fix.meeting, "role", fix.value, fix.turn, author=fix.author)
    return "The speaker’s role is set."


def _kind(fix: Fix) -> str:
    corrections.set_label(fix.meeting, "kind", fix.value, fix.turn, author=fix.author)
    return "The turn’s kind is set."


def _dismiss(fix: Fix) -> str:
    turns = _remark(fix).turns
    corrections.set_label(fix.meeting, "kind", "other", turns[0], turns[-1], author=fix.author)
    return "It is no longer a public remark."


def _name(fix: Fix) -> str:
    corrections.set_name(_remark(fix), fix.value, author=fix.author)
    return "The name is saved." if fix.value else "The name is taken off."


def _topic(fix: Fix) -> str:
    corrections.set_topic(_remark(fix), fix.value, author=fix.author)
    return "The topic is saved."


def _verify(fix: Fix) -> str:
    corrections.verify(_remark(fix), author=fix.author)
    return "The remark is marked as verified against the recording."


def _withhold(fix: Fix) -> str:
    corrections.withhold(_remark(fix), author=fix.author)
    return "The remark is withheld, and its speaker's name is masked in the rest of the meeting."


def _words(fix: Fix) -> str:
    corrections.fix_words(fix.meeting, fix.turn, fix.value, author=fix.author)
    return "The words are saved."


def _redact(fix: Fix) -> str:
    found = occurrences(corrections.current_words(fix.meeting), fix.value)
    here = _here(fix, found)
    chosen = found if fix.everywhere else here
    if len(chosen) > MOST_REDACTIONS:
        raise TownVoiceError(
            f"Those words are said {len(chosen)} times. Add a word, to match {MOST_REDACTIONS} or fewer."
        )
    for span in chosen:
        corrections.redact(fix.meeting, span, author=fix.author)
    left = len(found) - len(chosen)
    elsewhere = f" They are also said in {_counted(left, 'other place')} in this meeting." if left else ""
    return f"The words are redacted in {_counted(len(chosen), 'place')}.{elsewhere}"


def _split(fix: Fix) -> str:
    here = _here(fix, occurrences(corrections.current_words(fix.meeting), fix.value))
    inside = [span for span in here if span.start] or here
    if len(inside) > 1 and fix.near is None:
        raise TownVoiceError(f"This turn has those words {len(inside)} times. Add the words that follow.")
    span = min(inside, key=lambda span: abs(span.start - (fix.near or 0)))
    corrections.split(fix.meeting, fix.turn, span.start, author=fix.author)
    return "The turn is split in two."


def _join(fix: Fix) -> str:
    corrections.join(fix.meeting, fix.turn, author=fix.author)
    return "The turn is joined to the next."


FIXES: dict[str, Callable[[Fix], str]] = {
    "section": _section,
    "role": _role,
    "kind": _kind,
    "dismiss": _dismiss,
    "name": _name,
    "topic": _topic,
    "verify": _verify,
    "withhold": _withhold,
    "words": _words,
    "redact": _redact,
    "split": _split,
    "join": _join,
}
