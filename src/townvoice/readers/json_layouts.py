"""Find the meetings in a JSON file, wherever in it their segments lie."""

import json
import re
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting
from townvoice.readers.columns import MEETING, TEXT
from townvoice.readers.japanese import is_minutes_json, read_minutes_json
from townvoice.readers.limits import MAX_VALUES, check_count
from townvoice.readers.recognisers import LISTS, SHAPES, holds_text, segment_rows
from townvoice.readers.rows import row_meetings
from townvoice.readers.source import Source
from townvoice.readers.tables import MissingColumnError, column_key
from townvoice.readers.text import text_segments

# Keys that name a list's contents, where other keys name the meeting.
CONTENTS = re.compile(
    r"(?:^|_)(?:turn|item|row|record|line|speeche?|dialog(?:ue)?|message|block|segment|utterance|statement"
    r"|data|content|conversation|transcript|text|word|token)s?$"
)
WORD_LISTS = ("words", "tokens")
WRAPPERS = ("data", "result", "results", "response", "transcript", "transcription", "output")
NO_TRANSCRIPT = (
    "this JSON holds no transcript in a known shape. It needs a list of segments, each with its “text”, "
    f"or the output of {', '.join(SHAPES)}."
)


def json_meetings(source: Source) -> list[Meeting]:
    check_count(sum(map(source.text.count, ",[{")), MAX_VALUES, "values")
    document = _parse(source.text)
    try:
        if is_minutes_json(document):
            return read_minutes_json(document, source.name)
        return _meetings(source.name, document, source.labels)
    except MissingColumnError as error:
        raise TownVoiceError(NO_TRANSCRIPT) from error
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise TownVoiceError(f"{NO_TRANSCRIPT} If it is one of those, part of it is malformed.") from error


def _parse(text: str) -> Any:
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [json.loads(line, strict=False) for line in text.split("\n") if line.strip()]
    except json.JSONDecodeError as error:
        cut = error.msg.startswith("Unterminated") or (error.pos > 0 and error.doc.rstrip()[-1] not in "]}")
        cut = cut or not error.doc[error.pos :].strip()
        cause = "is cut off" if cut else f"is not valid at line {error.lineno}, column {error.colno}"
        raise TownVoiceError(f"the JSON {cause} ({error.msg}). Download or export it again.") from error
    except (RecursionError, ValueError) as error:
        raise TownVoiceError("the JSON is nested too deeply, or holds an endless number.") from error


def _meetings(name: str, document: Any, labels: bool) -> list[Meeting]:
    """Return the meetings in any JSON value, trying each known layout in turn."""
    if isinstance(document, list):
        if document and all(map(_is_meeting, document)):
            return [
                meeting
                for number, item in enumerate(document, 1)
                for meeting in _meetings(
                    _title(item, f"{name}-{number}" if document[1:] else name), item, labels
                )
            ]
        return row_meetings(name, segment_rows(document), labels=labels)
    if isinstance(document, dict):
        fields = {column_key(key): value for key, value in document.items()}
        for shape in SHAPES.values():
            if rows := shape(fields):
                return row_meetings(name, rows, labels=labels)
        if lists := {key: value for key, value in document.items() if holds_text(value)}:
            return [
                meeting
                for title, rows in _titled(name, lists, alone=len(document) == 1).items()
                for meeting in row_meetings(title, segment_rows(rows), labels=labels)
            ]
        inner = {key: value for key, value in document.items() if isinstance(value, dict)}
        holding = {key: value for key, value in inner.items() if any(map(holds_text, value.values()))}
        if len(holding) > 1 and not any(column_key(key) in WRAPPERS for key in holding):
            return [meeting for key, value in holding.items() for meeting in _meetings(key, value, labels)]
        wrapped = [value for key, value in inner.items() if column_key(key) in WRAPPERS or len(document) == 1]
        for value in wrapped or holding.values():
            return _meetings(name, value, labels)
        if whole := next((fields[key] for key in TEXT[:2] if isinstance(fields.get(key), str)), None):
            return [Meeting(name, tuple(text_segments(whole)))]
        if not document or any(key in fields for key in (*LISTS, "events")):
            return [Meeting(name)]
    raise TownVoiceError(NO_TRANSCRIPT)


def _is_meeting(item: Any) -> bool:
    """Say whether an entry of a list is a whole meeting, with its own list of more than single words."""
    lists = (
        [column_key(key) for key, value in item.items() if holds_text(value)]
        if isinstance(item, dict)
        else []
    )
    return any(CONTENTS.search(key) and not key.endswith(WORD_LISTS) for key in lists)


def _titled(name: str, lists: dict[str, Any], *, alone: bool) -> dict[str, Any]:
    """Return each meeting's list under its name. A key such as "turns" is no name, so the file's is used."""
    contents = [key for key in lists if CONTENTS.search(column_key(key))]
    first = next(iter(lists))
    if len(lists) == 1 and not any(map(str.isdigit, first)) and (not alone or first[:1].islower()):
        contents = [first]
    # Meetings have like rows. Lists that share nothing but their text are the speech and, say, the agenda.
    shared = set.intersection(*(set(rows[0]) for rows in lists.values()))
    if not contents and len(shared) < 2 < max(len(rows[0]) for rows in lists.values()) and len(lists) > 1:
        contents = list(lists)
    if not contents:
        return lists
    # The same speech may be there twice, by turn and by word.
    fullest = max(contents, key=lambda key: (not column_key(key).endswith(WORD_LISTS), len(lists[key])))
    return {name: lists[fullest]}


def _title(meeting: dict[str, Any], otherwise: str) -> str:
    return str(next(filter(None, map(meeting.get, MEETING)), otherwise))
