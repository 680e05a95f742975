"""Editors' decisions on who is who in a town. They are played in order, so any one of them can be undone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Decision:
    """One thing that an editor said about some people, who are given by their keys.

    `same`: they are one person, who keeps the first key and is called `name`. `apart`: the two are different
    people. `part`: the `remarks` are not the first person's, but those of the second, who is new.
    """

    action: Literal["same", "apart", "part"]
    people: Sequence[str]
    name: str = ""
    # The ids of the remarks that the editor saw, each with the key that its name gave then. By these a
    # decision still holds when a later model hears the name differently.
    remarks: Mapping[str, str] = field(default_factory=dict)


class Register:
    """What a town's decisions add up to."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        decisions = list(decisions)
        self._merged: dict[str, str] = {}
        self._heard_as: dict[str, str] = {}
        self._parted: dict[str, tuple[str, str]] = {}
        for decision in decisions:
            if decision.action == "same":
                kept = self.current_key(decision.people[0])
                self._merged |= {key: kept for key in map(self.current_key, decision.people) if key != kept}
                for id, heard in decision.remarks.items():
                    self._heard_as.setdefault(id, heard)
            elif decision.action == "part":
                self._parted |= {id: (heard, decision.people[1]) for id, heard in decision.remarks.items()}
        self._names = {self.current_key(each.people[0]): each.name for each in decisions if each.name}
        self._apart = {
            frozenset(map(self.current_key, each.people)) for each in decisions if each.action != "same"
        }

    def current_key(self, person: str) -> str:
        """Return the key of the person whom this one has been merged into, or else its own."""
        while person in self._merged:
            person = self._merged[person]
        return person

    def person_of(self, remark: str, heard: str, *, name_is_typed: bool = False) -> str:
        """Return who made a remark, given its id and the key from `people_in`.

        Typing another name on a remark takes it out of what was decided about it.
        """
        heard_then, parted_to = self._parted.get(remark, ("", ""))
        if parted_to and (heard == heard_then or not name_is_typed):
            return self.current_key(parted_to)
        return self.current_key(heard if name_is_typed else self._heard_as.get(remark, heard))

    def spelling(self, person: str) -> str | None:
        """Return the name that an editor has confirmed for a person, if any."""
        return self._names.get(self.current_key(person))

    def are_apart(self, one: str, other: str) -> bool:
        """Return whether an editor has said that these are different people."""
        return frozenset(map(self.current_key, (one, other))) in self._apart
