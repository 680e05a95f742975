"""Read a file into meetings, clean them, and refuse a file that holds no speech."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from townvoice.errors import TownVoiceError, naming
from townvoice.meeting import Meeting, Segment
from townvoice.readers.cleaning import clean
from townvoice.readers.days import written_day
from townvoice.readers.documents import docx_text, pdf_text, sheet_rows
from townvoice.readers.formats import FORMATS, format_of
from townvoice.readers.language import UNDETERMINED, detect_language, is_garbled
from townvoice.readers.limits import check_length
from townvoice.readers.pages import body_lines
from townvoice.readers.source import load, tidy
from townvoice.readers.speechless import is_only_sounds, refuse_minutes
from townvoice.readers.tables import Row, delimited_rows
from townvoice.readers.times import fill_times

PROSE = ("txt", "md", "docx", "pdf")
DOCUMENT_TEXT: dict[str, Callable[[bytes], str]] = {
    "pdf": pdf_text,
    "docx": partial(docx_text, list_numbers=True),
}
TRANSCRIBE = "Look for another transcript, or run `townvoice transcribe` on the recording."


def read_all(path: str | PathLike[str], *, labels: bool = False) -> list[Meeting]:
    """Return every meeting in a transcript file, with cleaned segments and no turns yet.

    With `labels`, a table gives exactly one segment for each row, which carries the row's other columns.
    """
    with naming(path):
        source = load(Path(path), labels=labels)
        origin = format_of(source, Path(path).suffix)
        found = FORMATS[origin](source)
        meetings = [_finished(meeting, origin, labels) for meeting in found]
        if spoken := [meeting for meeting in meetings if meeting.segments]:
            return spoken
        if any(segment.text.strip() for meeting in found for segment in meeting.segments):
            raise TownVoiceError(
                f"the transcript has no speech, only music or recogniser noise. {TRANSCRIBE}"
            )
        raise TownVoiceError(f"the transcript is empty: there are no words in it. {TRANSCRIBE}")


def read(path: str | PathLike[str]) -> Meeting:
    """Return the meeting in a transcript file, or refuse a file that holds several."""
    first, *others = read_all(path)
    if others:
        raise TownVoiceError(f"{path}: the file holds {len(others) + 1} meetings. Use `read_all` for it.")
    return first


def read_document(path: str | PathLike[str]) -> Meeting:
    """Return an agenda, report or article as a meeting with a segment for each paragraph and no speakers."""
    lines, origin = _document(path)
    segments = tuple(map(Segment, _paragraphs(lines)))
    return Meeting(Path(path).stem, segments, detect_language("\n".join(lines)), origin)


def read_document_lines(path: str | PathLike[str]) -> list[str]:
    """Return the lines of a PDF, Word or text document, without its running headers and page numbers."""
    return _document(path)[0]


def _document(path: str | PathLike[str]) -> tuple[list[str], str]:
    with naming(path):
        source = load(Path(path))
        origin = format_of(source, Path(path).suffix)
        unpack = DOCUMENT_TEXT.get(origin)
        lines = body_lines(unpack(source.data) if unpack else source.text, keep_numbers=True)
        if not any(map(str.strip, lines)):
            raise TownVoiceError("the document is empty: there are no words in it.")
        return lines, origin


def read_rows(path: str | PathLike[str], wanted: Collection[str]) -> list[dict[str, str]]:
    """Return the rows of a CSV, TSV or XLSX table whose header names one of the `wanted` columns.

    Each row's keys are the headers in snake case, such as `start_time`.
    """
    with naming(path):
        source = load(Path(path))
        rows: list[Row]
        if format_of(source, Path(path).suffix) == "xlsx":
            rows = [row for sheet in sheet_rows(source.data, wanted).values() for row in sheet]
        else:
            rows = delimited_rows(source.text, wanted)
    return [{key: _cell_text(key, cell) for key, cell in row.items()} for row in rows]


def _cell_text(column: str, cell: object) -> str:
    """Return a cell as text. A date loses its time of day, and a serial number becomes a date."""
    text = "" if cell is None else str(cell).strip().removesuffix(" 00:00:00")
    return written_day(text) if "date" in column.split("_") else text


def _paragraphs(lines: list[str]) -> list[str]:
    """Join lines into paragraphs.

    A blank line ends one, and so does a line that stops short of the margin.
    """
    margin = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    paragraphs: list[list[str]] = [[]]
    for line in lines:
        paragraphs[-1] += line.split()
        if len(line) < 0.7 * margin or len(line) > 200 or not line.strip():
            paragraphs.append([])
    return [" ".join(words) for words in paragraphs if words]


def _finished(meeting: Meeting, origin: str, labels: bool) -> Meeting:
    """Return a meeting with its times filled in, its text cleaned and its language found.

    It has no segments if it holds only sounds, and is refused if it is garbled or is written minutes.
    """
    text = " ".join(segment.text for segment in meeting.segments)
    check_length(text)
    if is_garbled(text):
        raise TownVoiceError(f"the text is garbled: most of it is symbols, not words. {TRANSCRIBE}")
    keep_rows = labels and any(segment.labels for segment in meeting.segments)
    segments = clean(fill_times(meeting.segments), keep_empty=keep_rows)
    kept = " ".join(segment.text for segment in segments)
    language = detect_language(kept)
    if is_only_sounds(kept):
        segments = ()
    elif origin in PROSE:
        refuse_minutes(kept)
    if language == UNDETERMINED and len(kept) < min(len(text) / 2, 2000):
        segments = ()  # the scraps of a recogniser's loops, not another language
    return replace(
        meeting,
        name=tidy(meeting.name),
        segments=segments,
        language=language,
        origin=meeting.origin or origin,
    )
