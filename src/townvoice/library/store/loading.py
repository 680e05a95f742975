"""Read what is stored about one meeting, in order to change it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from townvoice import meeting as plain
from townvoice.agenda import Agenda
from townvoice.errors import TownVoiceError
from townvoice.library.analysing.agendas import listed_agenda
from townvoice.library.analysing.preparing import AnalysisInput, StoredAnalysis
from townvoice.library.models import Correction, Item, Meeting, Remark, Transcript, Turn
from townvoice.library.store.blobs import unpack_agenda, unpack_original
from townvoice.library.store.results import load_results
from townvoice.library.store.transactions import snapshot
from townvoice.revision.fixes import Fix
from townvoice.revision.revised import Revised


@dataclass(frozen=True)
class Stored:
    """All the rows of one meeting, as they were at one moment. It holds unmasked words."""

    meeting: Meeting
    transcript: Transcript
    turns: list[Turn]
    remarks: list[Remark]  # withheld ones too
    items: list[Item]
    log: list[Correction]  # undone entries too

    @cached_property
    def fixes(self) -> list[Fix]:
        """The fixes that have not been undone."""
        return [entry.as_fix() for entry in self.log if not entry.undone_at]

    @cached_property
    def revised(self) -> Revised:
        """The corrected turns, with the permanent place of every word."""
        return Revised(
            [turn.as_plain() for turn in self.turns], [turn.edge for turn in self.turns], self.fixes
        )

    @cached_property
    def listed_agenda(self) -> Agenda | None:
        """The agenda that the meeting's portal lists, if any."""
        return listed_agenda(self.meeting.agenda.values_list("original", "start"))

    @cached_property
    def material(self) -> AnalysisInput:
        """What the meeting is analysed from."""
        original, document = unpack_original(self.transcript.original), self.meeting.kind == "document"
        agenda = unpack_agenda(self.transcript.agenda) or self.listed_agenda
        return AnalysisInput(original, agenda, self.fixes, document, load_results(self.meeting.key))

    @cached_property
    def earlier(self) -> StoredAnalysis:
        """The meeting's analysis as it is stored now."""
        meeting, turns = self.meeting, self.revised.turns
        remarks = tuple(remark.as_plain(turns) for remark in self.remarks)
        items = tuple(item.as_plain() for item in self.items)
        analysed = plain.Meeting(
            meeting.title, (), meeting.language, meeting.origin, turns, remarks, meeting.model, items
        )
        return StoredAnalysis(
            analysed,
            self.revised.edges,
            bytes(self.transcript.full_salience),
            self.transcript.subjects_digest,
        )

    def is_current(self) -> bool:
        """Return whether the meeting is still as it was read. Ask inside `writing()`."""
        meeting = self.meeting
        return Meeting.objects.filter(pk=meeting.pk, key=meeting.key, revision=meeting.revision).exists()


def load(meeting: Meeting) -> Stored:
    """Read everything that is stored about a meeting, in one consistent snapshot."""
    with snapshot():
        transcript = Transcript.objects.filter(meeting=meeting.pk).select_related("meeting__town").first()
        if transcript is None:
            raise TownVoiceError(
                f"{meeting}: the library has no words for it. It may just have been removed."
            )
        now = transcript.meeting
        remarks = list(Remark.everything.filter(meeting=now).prefetch_related("item"))
        items = list(Item.everything.filter(meeting=now))
        return Stored(now, transcript, list(now.turns.all()), remarks, items, list(now.corrections.all()))
