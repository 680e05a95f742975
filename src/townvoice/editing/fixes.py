"""Turn what an editor pressed or typed into a correction, and into a message about what it did."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from townvoice.editing import bench, withheld
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, item_corrections
from townvoice.library.models import Meeting, Remark
from townvoice.library.store.loading import load
from townvoice.spans import TurnSpan
from townvoice.words import counted


@dataclass(frozen=True, slots=True)
class FixRequest:
    """What an editor's form sent with a fix."""

    meeting: Meeting  # with the revision that the editor saw
    author: str
    turn: int
    value: str = ""
    first: int | None = None
    last: int | None = None
    near: int | None = None
    everywhere: bool = False
    second_topic: str = ""
    third_topic: str = ""
    item: str = ""  # the id of the item whose start is moved


def apply(name: str, asked: FixRequest) -> str:
    """Make the fix of that name. Returns what was done, and what followed from it."""
    if name not in FIXES:
        raise TownVoiceError(f"There is no such fix. Choose from {', '.join(FIXES)}.")
    if not Meeting.objects.filter(pk=asked.meeting.pk, revision=asked.meeting.revision).exists():
        raise TownVoiceError("The meeting has changed since you opened this page. Check it, and try again.")
    before, verified = _labels(asked.meeting), _verified(asked.meeting)
    said = [FIXES[name](asked)]
    if name in corrections.LABELS:
        changed = sum(old != new for old, new in zip(before, _labels(asked.meeting), strict=False))
        remarks = Remark.everything.filter(meeting=asked.meeting).count()
        said.append(f"{counted(changed, 'turn')} changed, and the meeting has {counted(remarks, 'remark')}.")
    if lapsed := len(verified - _verified(asked.meeting)):
        said.append(f"{counted(lapsed, 'remark')} must now be verified again.")
    return " ".join(said)


def _labels(meeting: Meeting) -> list[tuple[str, str, str]]:
    return list(meeting.turns.values_list("section", "role", "kind"))


def _verified(meeting: Meeting) -> set[str]:
    return set(Remark.everything.filter(meeting=meeting, verified=True).values_list("id", flat=True))


def _remark(asked: FixRequest) -> Remark:
    if remark := bench.remark_at(asked.meeting, asked.turn):
        return remark
    raise TownVoiceError("This turn is not a public remark. Mark it as a comment or a hearing remark first.")


def _said(asked: FixRequest) -> tuple[list[TurnSpan], int]:
    """Return where the turn has the typed words, and how often the rest of the meeting does."""
    if not any(map(str.isalnum, asked.value)):
        raise TownVoiceError("Select some words of the turn first, or type them.")
    words = load(asked.meeting).revised
    found = [span for run in words.occurrences(asked.value) for span in words.spans(run)]
    here = [span for span in found if span.turn == asked.turn]
    if not here and not asked.everywhere:
        raise TownVoiceError(
            f"This turn does not have the words “{asked.value[:100]}”. Type whole words, as saved."
        )
    return here, len(found) - len(here)


def _offset(asked: FixRequest) -> int:
    """Return the character of the turn at which the typed words begin."""
    here, _ = _said(replace(asked, everywhere=False))
    inside = [span for span in here if span.start] or here
    if len(inside) > 1 and asked.near is None:
        raise TownVoiceError(f"This turn has those words {len(inside)} times. Add the words that follow.")
    return min(inside, key=lambda span: abs(span.start - (asked.near or 0))).start


def _section(asked: FixRequest) -> str:
    first, last = sorted(asked.turn if end is None else end - 1 for end in (asked.first, asked.last))
    count = asked.meeting.turns.count()
    if first < 0 or last >= count:
        raise TownVoiceError(f"This meeting’s turns run from 1 to {count}.")
    corrections.set_label(asked.meeting, "section", asked.value, first, last, author=asked.author)
    return "The period is set."


def _role(asked: FixRequest) -> str:
    corrections.set_label(asked.meeting, "role", asked.value, asked.turn, author=asked.author)
    return "The speaker’s role is set."


def _kind(asked: FixRequest) -> str:
    corrections.set_label(asked.meeting, "kind", asked.value, asked.turn, author=asked.author)
    return "The turn’s kind is set."


def _dismiss(asked: FixRequest) -> str:
    turns = _remark(asked).turns
    corrections.set_label(asked.meeting, "kind", "other", turns[0], turns[-1], author=asked.author)
    return "It is no longer a public remark."


def _merge(asked: FixRequest) -> str:
    remark = _remark(asked)
    if not (before := Remark.everything.filter(meeting=asked.meeting, key__lt=remark.key).last()):
        raise TownVoiceError("This is the meeting’s first remark.")
    corrections.set_remark(asked.meeting, before.turns[0], remark.turns[-1], author=asked.author)
    return "The two are now one remark."


def _divide(asked: FixRequest) -> str:
    corrections.set_remark(asked.meeting, asked.turn, _remark(asked).turns[-1], author=asked.author)
    return "A new remark begins with this turn."


def _name(asked: FixRequest) -> str:
    corrections.set_name(_remark(asked), asked.value, author=asked.author)
    return "The name is saved." if asked.value else "The name is taken off."


def _topic(asked: FixRequest) -> str:
    further = asked.second_topic, asked.third_topic
    corrections.set_topic(_remark(asked), asked.value, *further, author=asked.author)
    return "The topic is saved."


def _verify(asked: FixRequest) -> str:
    corrections.verify(_remark(asked), author=asked.author)
    return "The remark is marked as verified against the recording."


def _withhold(asked: FixRequest) -> str:
    before = dict(asked.meeting.turns.values_list("position", "masks"))
    if not (remark := bench.remark_at(asked.meeting, asked.turn)):
        corrections.withhold_turn(asked.meeting, asked.turn, author=asked.author)
        return "The turn is withheld."
    corrections.withhold(remark, author=asked.author)
    others = asked.meeting.turns.filter(withheld=False).values_list("position", "masks")
    masked = sum(masks != before.get(position) for position, masks in others)
    found = f"is masked in {counted(masked, 'other turn')}" if masked else "was not found in any other turn"
    parts = withheld.other_parts(remark, list(asked.meeting.turns.all()))
    numbers = ", ".join(str(part.position + 1) for part in parts)
    more = f" More of the same speech may still be public: see turn {numbers}." if parts else ""
    return f"The remark is withheld. Its speaker’s name {found}: check the turns around it.{more}"


def _words(asked: FixRequest) -> str:
    corrections.fix_words(asked.meeting, asked.turn, asked.value, author=asked.author)
    return "The words are saved."


def _redact(asked: FixRequest) -> str:
    here, elsewhere = _said(asked)
    if asked.everywhere:
        corrections.redact_everywhere(asked.meeting, asked.value, author=asked.author)
        places = counted(len(here) + elsewhere, "place")
        return f"The words are redacted in {places}, and in any name or speaker’s label."
    corrections.redact(asked.meeting, *here, author=asked.author)
    left = f" They are also said in {counted(elsewhere, 'other place')} in this meeting." if elsewhere else ""
    return f"The words are redacted in {counted(len(here), 'place')}.{left}"


def _unmask(asked: FixRequest) -> str:
    masks = asked.meeting.turns.filter(position=asked.turn).values_list("masks", flat=True).first() or []
    if not (chosen := [(start, end) for start, end in masks if str(start) == asked.value]):
        raise TownVoiceError("Those words are not masked.")
    corrections.unmask(asked.meeting, TurnSpan(asked.turn, *chosen[0]), author=asked.author)
    return "The mask is lifted, and the words are public."


def _split(asked: FixRequest) -> str:
    corrections.split(asked.meeting, asked.turn, _offset(asked), author=asked.author)
    return "The turn is split in two."


def _item_start(asked: FixRequest) -> str:
    offset = _offset(asked) if asked.value else 0
    if not asked.item:
        item_corrections.begin_item(asked.meeting, asked.turn, offset, author=asked.author)
        return "A new item begins here."
    if not (item := asked.meeting.items.filter(id=asked.item).first()):
        raise TownVoiceError("That item has changed since you opened this page. Check it, and try again.")
    item_corrections.move_start(item, asked.turn, offset, author=asked.author)
    return "The item now begins here."


def _join(asked: FixRequest) -> str:
    corrections.join(asked.meeting, asked.turn, author=asked.author)
    return "The turn is joined to the next."


def _release(asked: FixRequest) -> str:
    corrections.release(asked.meeting, author=asked.author)
    return "The meeting is published again."


FIXES: dict[str, Callable[[FixRequest], str]] = {
    "section": _section,
    "role": _role,
    "kind": _kind,
    "dismiss": _dismiss,
    "merge": _merge,
    "divide": _divide,
    "name": _name,
    "topic": _topic,
    "verify": _verify,
    "withhold": _withhold,
    "words": _words,
    "redact": _redact,
    "unmask": _unmask,
    "split": _split,
    "join": _join,
    "item start": _item_start,
    "release": _release,
}
