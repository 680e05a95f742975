"""An editor's word on a checked meeting outranks any later model's. No database here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from townvoice.meeting import Meeting, Remark, Turn
from townvoice.remarks.assembly import remark

RELABELLING = ("section", "role", "kind", "split", "join")  # the fixes that need inference


@dataclass(frozen=True)
class Settled:
    """The labels and remarks that were checked, and the model that found them."""

    turns: Sequence[Turn]
    remarks: Sequence[Remark]
    model: str

    def laid_over(self, meeting: Meeting) -> Meeting | None:
        """On the same turns, whose words may have been fixed since. None if they are cut otherwise."""
        if len(meeting.turns) != len(self.turns):
            return None
        turns = tuple(
            replace(turn, section=was.section, role=was.role, kind=was.kind, confidence=was.confidence)
            for turn, was in zip(meeting.turns, self.turns, strict=True)
        )
        remarks = tuple(remark(meeting.name, turns, was.turns) for was in self.remarks)
        return replace(meeting, turns=turns, remarks=remarks, model=self.model)
