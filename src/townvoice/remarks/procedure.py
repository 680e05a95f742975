"""What the officials' set phrases say of each place in a meeting. A resident who uses them says nothing."""

import numpy as np

from townvoice.remarks.arrays import Flags, Integers, since, until
from townvoice.remarks.evidence import without_exceptions
from townvoice.remarks.structure import Structure

# Whom the officials give the floor to, by the phrase lists that show it.
HANDOVERS = {
    "FloorToPublic": ("Call", "Invitation", "CommentPhrase", "HearingPhrase"),
    "FloorToStaff": ("StaffCall",),
    "FloorToReader": ("ReadingOut",),
    "FloorToBody": ("HearingClosed", "PeriodClosed", "MemberCall"),
}
HANDOVER_REACH, HEARING_REACH = 400, 20_000  # words


class Procedure:
    def __init__(self, structure: Structure) -> None:
        self.first, self.official = structure.pieces.first, structure.remark_chance < 0.5
        self.cues = without_exceptions(structure.pieces.cues)

    def said(self, *lists: str) -> Integers:
        """Return the words at which an official begins a phrase from any of these lists."""
        said = np.sort(np.concatenate([self.cues.get(name, self.first[:0]) for name in lists]))
        return np.asarray(said[self.official[np.searchsorted(self.first, said, side="right") - 1]])

    def states(self) -> dict[str, Flags]:
        """For each piece: whom the floor was last given to, and whether a hearing is open or over."""
        back = {
            name: since(self.said(*lists), self.first, HANDOVER_REACH) for name, lists in HANDOVERS.items()
        }
        nearest = np.min(list(back.values()), axis=0)
        states = {name: (own == nearest) & (own < HANDOVER_REACH) for name, own in back.items()}
        opened, closed = self.said("HearingPhrase"), self.said("HearingClosed")
        began, ended, announced = (
            since(said, self.first, HEARING_REACH) for said in (opened, closed, self.said("CommentPhrase"))
        )
        was_opened = began < ended
        is_closed = until(closed, self.first, HEARING_REACH) < until(opened, self.first, HEARING_REACH)
        moved_on = ~was_opened & (announced < ended) & (ended < HEARING_REACH)
        return states | {"InsideHearing": was_opened & is_closed, "AfterHearing": moved_on}
