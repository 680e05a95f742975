"""Which format a file holds, and the reader for each.

Readers are imported when used: compiling the patterns of all of them takes as long as reading a meeting.
"""

import re
from collections.abc import Callable

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting
from townvoice.readers.captions import caption_segments, has_cues
from townvoice.readers.columns import END, SPEAKER, START, TEXT
from townvoice.readers.documents import docx_text, pdf_text, sheet_rows
from townvoice.readers.rows import row_meetings
from townvoice.readers.source import Source
from townvoice.readers.tables import (
    HEADER_WITHIN,
    column_key,
    delimited_rows,
    find_delimiter,
    headerless_delimiter,
)

JSON_OPENING = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{])')
XML_OPENING = re.compile(r"\s*<(?:\?xml |(?:tt|timedtext|transcript|gda)[\s>:])")
BROADCAST_CAPTIONS = re.compile(r"\s*(?:Scenarist_SCC|File Format=MacCaption|<SAMI)", re.IGNORECASE)
WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
CONVERT_FIRST = {
    b"\xd0\xcf\x11\xe0": "this is an old or password-protected Office file. Save it as DOCX or XLSX.",
    b"{\\rtf": "this is an RTF file. Save it as DOCX or plain text.",
    b"\x1f\x8b": "this file is compressed. Unpack it first.",
}


def _captions(source: Source) -> list[Meeting]:
    return [Meeting(source.name, tuple(caption_segments(source.text)))]


def _table(source: Source) -> list[Meeting]:
    return row_meetings(source.name, delimited_rows(source.text, TEXT), labels=source.labels)


def _workbook(source: Source) -> list[Meeting]:
    sheets = sheet_rows(source.data, TEXT)
    return [
        meeting
        for title, rows in sheets.items()
        for meeting in row_meetings(title if len(sheets) > 1 else source.name, rows, labels=source.labels)
    ]


def _json(source: Source) -> list[Meeting]:
    from townvoice.readers.json_layouts import json_meetings

    return json_meetings(source)


def _xml(source: Source) -> list[Meeting]:
    from townvoice.readers.markup import xml_meetings

    return xml_meetings(source)


def _prose(source: Source, text: str) -> list[Meeting]:
    """Read plain text as whatever it turns out to be: Japanese minutes, a table or a transcript."""
    from townvoice.readers.japanese import is_minutes_text, read_minutes_text
    from townvoice.readers.text import text_segments

    if is_minutes_text(text):
        return read_minutes_text(text, source.name)
    if _has_table_header(text):
        return row_meetings(source.name, delimited_rows(text, TEXT), labels=source.labels)
    if not has_cues(text) and (delimiter := headerless_delimiter(text)):
        return row_meetings(source.name, delimited_rows(text, TEXT, delimiter), labels=source.labels)
    return [Meeting(source.name, tuple(text_segments(text)))]


def _has_table_header(text: str) -> bool:
    """Return whether a text has a table's header near its top.

    Further down, only a header with tabs counts, since that is what a Word table under a long title becomes.
    """
    delimiter = find_delimiter(text, TEXT)
    written = [line for line in text[:20_000].split("\n") if line.strip()] if delimiter else []
    lines = written[: HEADER_WITHIN if delimiter == "\t" else 5]
    headers = ({column_key(cell) for cell in line.split(delimiter)} for line in lines)
    return any(keys.intersection(TEXT) and keys.intersection((*START, *END, *SPEAKER)) for keys in headers)


FORMATS: dict[str, Callable[[Source], list[Meeting]]] = {
    "vtt": _captions,
    "srt": _captions,
    "sbv": _captions,
    "json": _json,
    "json3": _json,
    "jsonl": _json,
    "csv": _table,
    "tsv": _table,
    "xlsx": _workbook,
    "txt": lambda source: _prose(source, source.text),
    "md": lambda source: _prose(source, source.text),
    "docx": lambda source: _prose(source, docx_text(source.data)),
    "pdf": lambda source: _prose(source, pdf_text(source.data)),
    **dict.fromkeys(("ttml", "dfxp", "srv1", "srv2", "srv3", "gda", "xml"), _xml),
}
SUFFIXES = tuple(f".{name}" for name in FORMATS)


def format_of(source: Source, suffix: str) -> str:
    """Return the name of a file's format, judged by its content first and by its suffix only after that."""
    named = suffix.lower().lstrip(".")
    for signature, advice in CONVERT_FIRST.items():
        if source.data.startswith(signature):
            raise TownVoiceError(advice)
    if source.data.startswith(b"%PDF"):
        return "pdf"
    if source.data.startswith(b"PK\x03\x04"):
        if b"word/document" in source.data or b"xl/workbook" in source.data:
            return "docx" if b"word/document" in source.data else "xlsx"
        if named not in ("docx", "xlsx"):
            raise TownVoiceError(
                "this is an archive, not a transcript. Unpack it, or save it as DOCX or XLSX."
            )
    if named in ("pdf", "docx", "xlsx"):
        return named
    if WEB_PAGE.match(source.text):
        raise TownVoiceError(
            "this is a web page, not a transcript. Download it again, or save its text as TXT."
        )
    if BROADCAST_CAPTIONS.match(source.text):
        raise TownVoiceError(
            "SCC, MCC and SAMI captions are not read. Convert them first: `ffmpeg -i FILE captions.vtt`."
        )
    if XML_OPENING.match(source.text):
        return named if FORMATS.get(named) is _xml else "xml"
    if JSON_OPENING.match(source.text):
        return named if named.startswith("json") and named in FORMATS else "json"
    if named not in ("vtt", "srt", "sbv", "csv", "tsv") and has_cues(source.text):
        return "vtt" if "WEBVTT" in source.text[:100] else "srt"
    return named if named in FORMATS else "txt"
