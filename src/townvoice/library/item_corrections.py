"""An editor's fixes to items, decisions and sides. They go in the same log as those of `corrections`.

An item or a remark is found by its id, so a fix holds even if others have changed the meeting meanwhile.
"""

from collections.abc import Callable
from typing import Any

from townvoice import meeting as plain
from townvoice.errors import TownVoiceError
from townvoice.library.models import Correction, Item, Meeting, Remark
from townvoice.library.store.loading import Stored
from townvoice.library.store.log import add_fix, add_item_fix, add_remark_fix
from townvoice.revision import item_fixes
from townvoice.revision.fixes import Fix
from townvoice.revision.making import turns_between
from townvoice.revision.spoken import Spoken
from townvoice.spans import TurnSpan

LONGEST = {"title": 500, "number": 40, "evidence": 1000}  # characters
CHOICES: dict[str, tuple[str, ...]] = {
    "type": plain.ITEM_TYPES,
    "outcome": plain.OUTCOMES,
    "stance": plain.STANCES,
}
MOST_VOTES = 99_999  # a town meeting's voters are its residents
VERIFIED_FIELDS = (*Item.QUOTES, "type", "outcome", "yes", "no", "first_word", "last_word")

Extents = dict[str, range]  # each item's words by its id, in order


def correct_item(item: Item, *, author: str = "", **fields: Any) -> Correction:
    """Set any of an item's `title`, `number`, `type`, `outcome`, `count` and `evidence`, as one fix.

    A `count` is the yes and no votes, or None. `evidence` is the item's own words that announce the result.
    An empty title, number or evidence takes it off.
    """
    if not fields:
        raise TownVoiceError("Nothing of the item is changed.")
    checked = {name: _checked(name, value) for name, value in fields.items()}

    def make(stored: Stored, now: Item) -> Fix:
        spoken, given, whole = Spoken(stored.revised), dict(checked), now.as_plain()
        if given.get("outcome", now.outcome) == "none" and (given.get("count") or given.get("evidence")):
            raise TownVoiceError("An item with no decision has no vote. Give its outcome as well.")
        if "evidence" in given:
            given["evidence_words"] = _last_said(spoken, whole, given.pop("evidence"))
        elif "outcome" in given:
            given["evidence_words"] = whole.evidence_words
        return item_fixes.about_item(spoken, "item", whole, given)

    return add_item_fix(item, author, make)


def verify_item(item: Item, *, author: str = "") -> Correction:
    """Record that an item's extent, title and decision were checked. No later model will change them."""

    def make(stored: Stored, now: Item) -> Fix:
        if any(getattr(now, name) != getattr(item, name) for name in VERIFIED_FIELDS):
            raise TownVoiceError("That item has changed since you opened it. Check it again.")
        return item_fixes.verify_item(Spoken(stored.revised), now.as_plain())

    return add_item_fix(item, author, make)


def begin_item(meeting: Meeting, turn: int, offset: int = 0, *, author: str = "") -> Correction:
    """Begin a new item at the word that holds or follows that character of a turn."""

    def edges(items: Extents, word: int) -> tuple[int, ...]:
        around = next(words for words in items.values() if word in words)
        if word == around.start:
            raise TownVoiceError("An item already begins there.")
        return around.start, word, around.stop

    return _cut(meeting, TurnSpan(turn, offset, offset), "new", edges, author)


def move_start(item: Item, turn: int, offset: int = 0, *, author: str = "") -> Correction:
    """Make an item begin at another word, which must be in it or in the item before."""

    def edges(items: Extents, word: int) -> tuple[int, ...]:
        if item.id not in items:
            raise TownVoiceError("That item has changed since you opened it. Reload it, and try again.")
        at = list(items).index(item.id)
        start, stop = list(items.values())[_not_first(at) - 1].start, items[item.id].stop
        if not start < word < stop:
            raise TownVoiceError("An item's start can move only within itself and the item before.")
        return start, word, stop

    return _cut(item.meeting, TurnSpan(turn, offset, offset), "moved", edges, author)


def join_item(item: Item, *, author: str = "") -> Correction:
    """Make an item part of the one before."""

    def make(stored: Stored, now: Item) -> Fix:
        before = stored.items[_not_first(now.position) - 1].as_plain().words
        return item_fixes.cut(Spoken(stored.revised), "joined", before.start, now.as_plain().words.stop)

    return add_item_fix(item, author, make)


def set_item(remark: Remark, item: Item | None, stance: str = "", *, author: str = "") -> Correction:
    """Set which item a remark is about, or None for no item. With no `stance`, the model finds the side."""
    if stance and _checked("stance", stance) != "none" and item is None:
        raise TownVoiceError("A side is taken on an item. Say which item the remark is about.")

    def make(stored: Stored, now: Remark) -> Fix:
        if item and item not in stored.items:
            raise TownVoiceError("That item is not one of this meeting's now. Reload it, and try again.")
        about = stored.items[stored.items.index(item)].as_plain() if item else None
        return item_fixes.side(Spoken(stored.revised), now.turns, about, stance.strip().lower())

    return add_remark_fix(remark, author, make)


def set_side(remark: Remark, stance: str, *, author: str = "") -> Correction:
    """Set the side that a remark takes on its present item."""
    return set_item(remark, remark.item, _checked("stance", stance), author=author)


def _cut(
    meeting: Meeting, at: TurnSpan, how: str, edges: Callable[[Extents, int], tuple[int, ...]], author: str
) -> Correction:
    """Log a fix that cuts items at a word.

    `edges` takes the items and that word, and returns the new edges.
    """

    def make(stored: Stored) -> Fix:
        revised, spoken = stored.revised, Spoken(stored.revised)
        turns_between(revised, at.turn, at.turn)
        if not stored.items:
            raise TownVoiceError(f"{meeting}: items are found only in meetings held in English.")
        if (position := revised.of_span(at).start) not in revised.of_turns(at.turn, at.turn):
            raise TownVoiceError("There are no words at that place. Choose a place inside the turn.")
        items = {item.id: item.as_plain().words for item in stored.items}
        return item_fixes.cut(spoken, how, *edges(items, spoken.word_at(position)))

    return add_fix(meeting, author, make)


def _not_first(position: int) -> int:
    if not position:
        raise TownVoiceError("The first item begins where the meeting does.")
    return position


def _last_said(spoken: Spoken, item: plain.Item, typed: str | None) -> range | None:
    """Return the last place in an item where the typed words are said, or refuse words that are not in it."""
    if not typed:
        return None
    said = (spoken.covering(run) for run in spoken.revised.occurrences(typed))
    if not (inside := [words for words in said if words.start in item.words]):
        raise TownVoiceError(
            f"This item does not have the words “{typed[:100]}”. Type whole words, as saved."
        )
    return inside[-1]


def _checked(name: str, value: Any) -> Any:
    """Return a field's value as it is logged, or raise if the field cannot hold it."""
    if name in CHOICES:
        if (choice := str(value).strip().lower()) not in CHOICES[name]:
            raise TownVoiceError(f'"{value}" is no {name}. Choose from {", ".join(CHOICES[name])}.')
        return choice
    if name in LONGEST:
        if len(text := " ".join(str(value or "").split())) > LONGEST[name]:
            raise TownVoiceError(f"An item's {name} has at most {LONGEST[name]:,} characters.")
        return text or None
    if name != "count":
        raise TownVoiceError(
            f'An item has no "{name}". Set its title, number, type, outcome, count or evidence.'
        )
    match value:
        case None:
            return None
        case (int(yes), int() | None as no) if 0 <= min(yes, no or 0) <= max(yes, no or 0) <= MOST_VOTES:
            return yes, no
    raise TownVoiceError("A count is the number of yes votes and the number of no votes, such as 4 and 1.")
