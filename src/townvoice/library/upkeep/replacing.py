"""Gives a stored meeting a better transcript, and carries its fixes, labellings and posts over to it."""

import tempfile
from dataclasses import replace
from pathlib import Path

from townvoice import cache, pipeline, readers, speech
from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import ResultsUsed
from townvoice.library.analysing.settings import AnalysisSettings, TranscriptionSettings
from townvoice.library.analysing.work import Reading, read_entry
from townvoice.library.entries import Entry
from townvoice.library.folder import current_library
from townvoice.library.models import Item, Meeting, Remark, transcript_replaced
from townvoice.library.store.loading import Stored, load
from townvoice.library.store.recordings import stored_path
from townvoice.library.store.rows import store_words
from townvoice.library.store.updating import Plan, update
from townvoice.revision.carrier import Carrier
from townvoice.revision.carrying import carry_log
from townvoice.revision.fixes import read_passage
from townvoice.revision.places import Passage
from townvoice.revision.spoken import Spoken

LEAST_LIKENESS = 0.15  # two meetings of one council share only its script, and stay under this


def replace_transcript(
    meeting: Meeting,
    entry: Entry,
    *,
    transcription: TranscriptionSettings | None = None,
    progress: speech.Progress | None = None,
) -> list[str]:
    """Put the words of `entry`, a file or a listing, in place of the meeting's. It keeps its id and details.

    Returns a line about each fix or post that could not be placed. If hidden words are among them, the
    meeting is `held`, and nothing of it is shown until an editor releases it.
    """
    load(meeting)  # fails at once if it has no words to replace, and not after hours of transcribing
    settings = AnalysisSettings.of(current_library(), transcription)
    readings = read_entry(replace(entry, kind=meeting.kind), settings, progress=progress)
    if len(readings) > 1:
        raise TownVoiceError(f"{entry}: it holds {len(readings)} meetings. Give a transcript of just one.")
    is_recording = isinstance(entry.input, Path) and speech.is_recording(entry.input)
    details = {"recording": stored_path(Path(str(entry.input)))} if is_recording else {}
    return update(meeting, lambda stored: _replacing(stored, readings[0], meeting.kind, details))


def make_meeting(document: Meeting) -> list[str]:
    """Read again, as a transcript, what was added as a document. Returns what `replace_transcript` does."""
    if document.kind != "document":
        raise TownVoiceError(f"{document} is already a meeting.")
    original = load(document).material.original
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "transcript.txt")
        file.write_text("\n\n".join(part.text for part in original.segments), encoding="utf-8")
        reading = Reading(replace(readers.read(file), name=original.name, origin=original.origin))
    return update(document, lambda stored: _replacing(stored, reading, "meeting", {}))


def _replacing(stored: Stored, reading: Reading, kind: str, details: dict[str, str]) -> Plan[list[str]]:
    """Return the plan that stores a new transcript and moves the fixes, labellings and posts to it."""
    meeting, material, document = stored.meeting, stored.material, kind == "document"
    agenda = reading.agenda or material.agenda
    model = AnalysisSettings.of(current_library()).model
    with cache.kept_in(results := ResultsUsed(material.results)):
        old = pipeline.with_turns(material.original, model, document=material.document)
        new = pipeline.with_turns(reading.original, model, document=document)
    fixes, carrier = carry_log(old, new, [(entry.as_fix(), bool(entry.undone_at)) for entry in stored.log])
    if carrier.likeness < LEAST_LIKENESS:
        raise TownVoiceError(
            f"{reading.original.name}: these are not the words of {meeting}, so nothing was replaced. "
            "Check the file and the meeting's id."
        )

    def record() -> list[str]:
        unplaced = []
        for entry, fix in zip(stored.log, fixes, strict=True):
            entry.address, entry.lost = fix.address(), fix.lost
            entry.save(update_fields=["address", "lost"])
            if fix.lost and not entry.undone_at and entry.action != "release":
                unplaced.append(
                    f"{entry.action.capitalize()}: “{' '.join((entry.quote or entry.value).split()[:12])}”"
                )
        _carry_labellings(meeting, carrier)
        _carry_ids(stored, carrier)
        for _, lines in transcript_replaced.send(Meeting, meeting=meeting, carry=carrier.passage):
            unplaced += lines or ()
        ends = [turn.end for turn in new.turns if turn.end is not None]
        meeting.kind, meeting.gaps, meeting.replaced = kind, reading.gaps, True
        meeting.duration = max([*ends, meeting.duration or 0]) or None
        meeting.recording = details.get("recording", meeting.recording)
        store_words(meeting, reading.original, agenda)
        return unplaced

    in_force = [fix for fix, entry in zip(fixes, stored.log, strict=True) if not entry.undone_at]
    changed = replace(
        material, original=new, agenda=agenda, fixes=in_force, document=document, results=results.known
    )
    return Plan(changed, record, afresh=True)


def _carry_labellings(meeting: Meeting, carrier: Carrier) -> None:
    for labelling in meeting.labellings.all():
        turns = ((carrier.passage(read_passage(passage)), *labels) for passage, *labels in labelling.turns)
        labelling.turns = [turn for turn in turns if turn[0]]
        labelling.save(update_fields=["turns"])


def _carry_ids(stored: Stored, carrier: Carrier) -> None:
    """Store where the words of each remark and item are in the new transcript, so that each keeps its id."""
    revised, spoken = stored.revised, Spoken(stored.revised)
    passages: dict[Remark | Item, Passage] = {
        remark: revised.passage_of_turns(remark.turns[0], remark.turns[-1]) for remark in stored.remarks
    }
    passages |= {item: spoken.passage(item.as_plain().words) for item in stored.items}
    for each, was in passages.items():
        passage, row = carrier.passage(was), type(each).everything.filter(id=each.id)
        if passage and (words := carrier.new.positions(passage)):
            first_word, last_word = carrier.new.original_extent(words)
            row.update(first_word=first_word, last_word=last_word)
        else:
            row.update(first_word=1, last_word=0)  # no words, so that no other takes its id
