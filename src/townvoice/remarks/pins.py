"""A person's corrections, and all that follows from them for certain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from townvoice.errors import TownVoiceError
from townvoice.meeting import KINDS, ROLES, Kind
from townvoice.remarks.arrays import Floats, Integers

CHOICES: dict[str, Sequence[str]] = {"section": KINDS, "role": ROLES, "kind": KINDS}


@dataclass(frozen=True)
class Pin:
    """A known value for one turn. A role holds for all the turns of that turn's speaker."""

    turn: int
    field: Literal["section", "role", "kind"]
    value: str


@dataclass(frozen=True)
class Pinned:
    """Known values, shaped like the inferred ones, with NaN where they are left to the model."""

    section: Floats
    kind: Floats
    role: Floats
    public: Floats

    @classmethod
    def settle(cls, pins: Sequence[Pin], speaker: Integers) -> Self:
        """Where two pins cannot both hold, the later one wins."""
        section, role, public = (
            np.full(len(speaker), -1),
            np.full(speaker.max() + 1, -1),
            np.full(len(speaker), np.nan),
        )
        for pin in pins:
            if not 0 <= pin.turn < len(speaker) or pin.value not in CHOICES.get(pin.field, ()):
                raise TownVoiceError(
                    f"{pin} is not possible: there are {len(speaker)} turns, and the values are {CHOICES}."
                )
            value = CHOICES[pin.field].index(pin.value)
            if pin.field == "role":
                role[speaker[pin.turn]] = public[speaker == speaker[pin.turn]] = value
            elif pin.field == "section":
                section[pin.turn] = value
            else:
                public[pin.turn] = value > 0
                section[pin.turn] = value or section[pin.turn]
        sections, roles = one_hot(section, len(KINDS)), one_hot(role, len(ROLES))
        kind = np.full(sections.shape, np.nan)
        kind[:, 1:][sections[:, 1:] == 0] = 0
        kind[(public == 0) | (section == 0)] = [1, 0, 0]
        both = (public == 1) & (section > 0)
        kind[both] = sections[both]
        return cls(sections, kind, roles, public)


def kind_rows(kinds: Sequence[Kind]) -> Floats:
    return one_hot(np.array([KINDS.index(kind) for kind in kinds]), len(KINDS))


def one_hot(values: Integers, count: int) -> Floats:
    """A row for each value, all NaN for a negative one."""
    return np.where(values[:, None] < 0, np.nan, np.eye(count)[values])
