"""The entries of a meeting's log. Each names its words by their permanent places, so none is searched for."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from townvoice.meeting import Kind, Role
from townvoice.revision.places import Passage, Place, is_typed

LABELS = ("section", "role", "kind")
HIDING = ("withhold", "redact")
RECAPPING = ("item start", "item", "verify item", "side")  # the order of these fixes' passages has a meaning


class Word(NamedTuple):
    """One word that a fix removes or types, with its permanent place."""

    place: Place
    text: str  # with the space before it, if it has one


class Change(NamedTuple):
    """One run of words that a fix removes or types."""

    removed: tuple[Word, ...]
    added: tuple[Word, ...]
    rests_on: tuple[Place, ...]  # the words that it replaces or stands between; it lapses without them


class Settled(NamedTuple):
    """A run of turns, labelled as a person saw and accepted it."""

    passage: Passage
    section: Kind
    role: Role
    kind: Kind
    remark: int | None  # which of the fix's remarks it is part of, or interrupts


@dataclass(frozen=True, slots=True)
class Fix:
    """One thing that an editor did, such as a redaction or a change of name. It may hold unmasked words."""

    action: str
    passages: tuple[Passage, ...] = ()
    value: str = ""
    changes: tuple[Change, ...] = ()
    settled: tuple[Settled, ...] = ()
    seen: str = ""  # for "verify": the `quote_digest` of what was verified
    lost: bool = False  # some or all of its words could not be placed in a later transcript

    def address(self) -> dict[str, Any]:
        """Return all but the action, the value and `lost`, in a form that JSON can hold."""
        return {
            "passages": self.passages,
            "changes": self.changes,
            "settled": self.settled,
            "seen": self.seen,
        }

    @classmethod
    def at(cls, address: Mapping[str, Any], action: str, value: str = "", lost: bool = False) -> Fix:
        """Return the fix whose `address` was stored."""
        changes = (
            Change(_words(removed), _words(added), tuple(map(tuple, rests_on)))
            for removed, added, rests_on in address["changes"]
        )
        settled = (Settled(read_passage(passage), *labels) for passage, *labels in address["settled"])
        passages = tuple(map(read_passage, address["passages"]))
        return cls(action, passages, value, tuple(changes), tuple(settled), address["seen"], lost)


def read_passage(stored: Sequence[Sequence[int]]) -> Passage:
    start, stop = stored
    return Passage(tuple(start), tuple(stop))


def quote_digest(text: str, name: str | None) -> str:
    """Return a string that changes if a remark's words or its speaker's name do."""
    return hashlib.sha256(f"{name or ''}\n{text}".encode(errors="replace")).hexdigest()[:32]


def of_action(fixes: Sequence[Fix], *actions: str) -> Iterator[Fix]:
    """Yield the fixes that have one of these actions."""
    return (fix for fix in fixes if fix.action in actions)


def is_held(fixes: Sequence[Fix]) -> bool:
    """Return whether hidden words were not found in a new transcript, and no editor has looked since."""
    astray = any(fix.lost for fix in of_action(fixes, *HIDING))
    return astray and all(fix.lost for fix in of_action(fixes, "release"))


def changes_in_force(fixes: Sequence[Fix]) -> list[Change]:
    """Return the changes that apply, oldest first.

    Undoing a fix takes with it any change that rests on its words alone. Redoing one does not bring back
    what a later fix has since worded otherwise.
    """
    changes = [change for fix in fixes for change in fix.changes]
    last_to_remove = {word.place: change for change in changes for word in change.removed}
    in_force: list[Change] = []
    typed: set[Place] = set()
    for change in changes:
        stands = any(not is_typed(place) or place in typed for place in change.rests_on)
        if stands and all(last_to_remove[word.place] is change for word in change.removed):
            in_force.append(change)
            typed.update(word.place for word in change.added)
    return in_force


def _words(stored: Sequence[tuple[Sequence[int], str]]) -> tuple[Word, ...]:
    return tuple(Word(tuple(place), text) for place, text in stored)
