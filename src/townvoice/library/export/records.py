"""Remarks and meetings as rows for bulk release, and what each column means."""

import json
from collections.abc import Iterator
from typing import Any

from townvoice.library import queries
from townvoice.library.models import Meeting, Remark, Status
from townvoice.library.queries import ANY, Filters
from townvoice.progress import tracked
from townvoice.spreadsheet import LIST_SEPARATOR

Row = dict[str, Any]
Columns = dict[str, tuple[str, str]]  # each column's Table Schema type and meaning, by its name

PLACE: Columns = {
    "town": ("string", "The town, as the library names it."),
    "place_code": ("string", "The town's code, such as its census FIPS code, where one was given."),
    "body": ("string", "The council, board or committee."),
    "date": ("date", "The day of the meeting. Empty where it is not known."),
}
PROVENANCE: Columns = {
    "transcript_origin": ("string", "Where the words came from: a file format, or a speech model."),
    "model_version": ("string", "The model that found the remarks."),
}
REMARK_COLUMNS: Columns = {
    "id": ("string", "Stays the same through corrections and re-analysis."),
    "meeting_id": ("string", "Its row in meetings.csv."),
    **PLACE,
    "kind": ("string", "comment (an open comment period) or hearing (a public hearing)."),
    "start": ("number", "Seconds into the recording. Empty where the transcript has no clock."),
    "end": ("number", "Seconds into the recording."),
    "speaker": ("string", "Tells voices apart within one meeting only."),
    "name": (
        "string",
        "The speaker's name as heard, so perhaps misspelt. Empty unless names were asked for.",
    ),
    "topic": ("string", "The main topic. Assigned by a model, unless an editor changed it."),
    "topics": ("string", "Up to three topics, the main one first, with a semicolon between them."),
    "topic_confidence": ("number", "That the remark raises its main topic, from 0 to 1."),
    "confidence": ("number", "That this is a public remark of this kind, from 0 to 1."),
    "agenda_item": ("string", "The title of the item that it is about, or else of the one in hand."),
    "text": ("string", "[…] marks an interruption, and [withheld] a masked detail."),
    "source_url": ("string", "The town's own recording, from this moment where its player allows."),
    **PROVENANCE,
    "checked": ("boolean", "A person checked the words against the recording."),
    "corrected": ("boolean", "A person changed its words, extent, kind, name or topic."),
    "item_id": ("string", "The row in items.csv that it is about. Empty if it is on another matter."),
    "stance": (
        "string",
        "On that item's proposal: for, against, mixed, unclear, or none if it takes no side.",
    ),
    "stance_checked": ("boolean", "A person checked the stance."),
}
# This is exported only with names. A remark's id leads to its page, so a person's id would reveal who made
# all their other remarks.
PERSON_COLUMNS: Columns = {
    "person_id": ("string", "Only with names. The same for one person's remarks, and in later exports."),
}
MEETING_COLUMNS: Columns = {
    "id": ("string", "Stays the same through corrections and re-analysis."),
    **PLACE,
    "title": ("string", "As published, or the file's name."),
    "status": (
        "string",
        "analysed, words only (not in English), listed (not yet fetched), no recording, failed, "
        "duplicate (its words are under another row) or removed.",
    ),
    "language": ("string", "ISO 639-1."),
    "duration": ("number", "Seconds."),
    "words": ("integer", "In the transcript."),
    "remarks": ("integer", "Rows in remarks.csv. 0 means none was found; empty means none was looked for."),
    "remarks_withheld": ("integer", "Remarks that an editor left out."),
    "public_period_count": ("integer", "Comment periods and hearings found."),
    "public_periods": ("string", "A JSON list of their kind, start and end."),
    "caption_gap_seconds": ("number", "The total of the gaps. Empty where the transcript has no clock."),
    "caption_gaps": ("string", "A JSON list of [start, end]: two minutes or more with no words."),
    "source_url": ("string", "The town's own page or recording."),
    **PROVENANCE,
    "checked": ("boolean", "A person has been through the whole meeting."),
}


def meeting_rows(filters: Filters = ANY) -> Iterator[Row]:
    for meeting in queries.meetings(filters).reverse().iterator():
        yield meeting_row(meeting)


def meeting_row(meeting: Meeting) -> Row:
    analysed = meeting.status == Status.ANALYSED
    row = meeting_columns(meeting) | {
        "id": meeting.key,
        "title": meeting.title,
        "status": "words only" if analysed and not meeting.model else meeting.status,
        "language": meeting.language,
        "duration": rounded(meeting.duration),
        "words": meeting.words if analysed else None,
        "source_url": meeting.page_url or meeting.play_url,
        "checked": meeting.checked,
    }
    if analysed and meeting.duration is not None:
        row["caption_gaps"] = json.dumps(meeting.gaps)
        row["caption_gap_seconds"] = rounded(sum(end - start for start, end in meeting.gaps))
    if analysed and meeting.model:
        periods = [
            {"kind": p["kind"], "start": rounded(p["start"]), "end": rounded(p["end"])}
            for p in meeting.periods
        ]
        row |= {"remarks": meeting.remark_count, "remarks_withheld": meeting.withheld_count}
        row |= {"public_period_count": len(periods), "public_periods": json.dumps(periods)}
    return row


def remark_rows(filters: Filters = ANY, *, names: bool = False) -> Iterator[Row]:
    """Yield a row for each remark, the oldest meeting first. Without `names`, speakers are only numbered."""
    meetings = queries.meetings(filters).filter(remark_count__gt=0).reverse()
    for meeting in tracked("Writing the remarks", meetings.iterator(), meetings.count()):
        remarks = list(meeting.remarks.prefetch_related("item", "spoken_in"))
        speakers = dict.fromkeys(remark.speaker for remark in remarks if remark.speaker)
        voices = {speaker: f"Speaker {number}" for number, speaker in enumerate(speakers, 1)}
        for remark in remarks:
            row = remark_row(remark, names=names)
            if names:
                yield row | {"person_id": remark.person_id}
            else:
                yield row | {"speaker": voices.get(remark.speaker or "")}


def remark_row(remark: Remark, *, names: bool = False) -> Row:
    """Return a remark's row. Without `names`, the public speakers' names are gone from every column."""
    copied = ("id", "kind", "speaker", "name", "topic", "text", "corrected", "item_id", "stance")
    row = meeting_columns(remark.meeting) | {name: getattr(remark, name) for name in copied}
    row |= {
        name: rounded(getattr(remark, name)) for name in ("start", "end", "confidence", "topic_confidence")
    }
    row |= {
        "meeting_id": remark.meeting.key,
        "topics": LIST_SEPARATOR.join(remark.topics),
        "agenda_item": agenda_item_of(remark, names=names),
        "stance_checked": remark.stance_verified,
        "source_url": remark.meeting.play_link(remark.start),
        "checked": remark.verified,
    }
    if not names:
        row |= {"text": remark.nameless_text, "name": None, "speaker": None}
    return row


def agenda_item_of(remark: Remark, *, names: bool) -> str | None:
    """Return the heading of the remark's item. Without `names`, public speakers' names are masked in it."""
    if (item := remark.agenda_item) is None:
        return None
    return item.heading if names else item.nameless_title or item.heading


def meeting_columns(meeting: Meeting) -> Row:
    """Return the columns about a meeting that every table repeats."""
    return {
        "town": meeting.town.name,
        "place_code": meeting.town.place_code,
        "body": meeting.body,
        "date": meeting.date,
        "transcript_origin": meeting.origin,
        "model_version": meeting.model,
    }


def rounded(number: float | None) -> float | None:
    return None if number is None else round(float(number), 3)
