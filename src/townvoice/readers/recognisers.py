"""Turn the JSON of recognisers and caption services into rows, with one function for each service."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from townvoice.readers.columns import TEXT
from townvoice.readers.limits import MAX_SEGMENTS, check_count
from townvoice.readers.tables import Row, column_key, keyed_rows
from townvoice.readers.times import clock_seconds
from townvoice.readers.tokens import WORD_ENDING
from townvoice.sentences import ends_sentence

LISTS = (
    "segments", "sentences", "utterances", "chunks", "transcription", "transcript", "captions", "results",
    "entries", "cues", "subtitles", "paragraphs", "recognized_phrases", "phrases", "monologues",
)  # fmt: skip
# What Azure, Rev and Google call the fields of a segment, and what they and others call those of a word.
SEGMENT_FIELDS = {
    "display": "text",
    "elements": "words",
    "result_end_time": "end",
    "result_end_offset": "end",
}
WORD_FIELDS = {
    "value": "text", "ts": "start", "end_ts": "end",
    "start_time": "start", "end_time": "end", "start_offset": "start", "end_offset": "end",
    "speaker_id": "speaker", "speaker_tag": "speaker", "speaker_label": "speaker",
}  # fmt: skip
LONGEST_SENTENCE = 40  # words
PAUSE = 1.0  # seconds


class Word(NamedTuple):
    text: str
    start: float | None
    end: float | None
    speaker: Any


def segment_rows(items: Iterable[Any]) -> list[Row]:
    """Return a row for each segment of a JSON list. The list may be in parts, or be a table's rows."""
    items = list(filter(None, items))
    check_count(len(items), MAX_SEGMENTS, "segments")
    if items and all(isinstance(item, list) for item in items):
        in_parts = isinstance(items[0][0], dict | list)
        return segment_rows(chain.from_iterable(items)) if in_parts else keyed_rows(items, TEXT)
    rows = []
    for item in items:
        row: dict[str, Any] = {"text": item} if isinstance(item, str) else _fields(item)
        if isinstance(row.get("offsets"), dict):  # whisper.cpp
            row["start"], row["end"] = row["offsets"]["from"] / 1000, row["offsets"]["to"] / 1000
        if row.get("speaker_turn_next") is True:
            row["text"] += " >>"
        if isinstance(words := row.get("words"), list):
            del row["words"]
            if words and (
                "alternatives" in row or not any(key in row for key in TEXT)
            ):  # Google times only words
                rows += _sentences(_words(words, row.get("speaker")))
                continue
        rows.append(row)
    return rows


def holds_text(value: Any) -> bool:
    """Say whether a JSON value is a list of segments."""
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(column_key(key) in TEXT for key in first)


def _fields(item: dict[str, Any]) -> dict[str, Any]:
    """Return an object's fields, with those of its likeliest alternative, under the usual names."""
    fields = {column_key(key): value for key, value in item.items()}
    for key in ("alternatives", "n_best"):
        if fields.get(key):
            fields |= {column_key(name): value for name, value in fields[key][0].items()}
    for key, usual in SEGMENT_FIELDS.items():
        if key in fields:
            fields.setdefault(usual, fields.pop(key))
    return fields


def _words(words: Iterable[Any], speaker: Any = None, unit: float = 1) -> Iterator[Word]:
    for fields in map(_fields, words):
        word = {usual: fields[key] for key, usual in WORD_FIELDS.items() if key in fields} | fields
        text = word.get("punctuated_word") or word.get("word") or word.get("text") or ""
        start, end = (_seconds(word.get(side), unit) for side in ("start", "end"))
        yield Word(text, start, end, word.get("speaker", speaker))


def _seconds(time: Any, unit: float) -> float | None:
    if isinstance(time, dict):  # a protocol buffer's duration
        return float(time.get("seconds", 0)) + float(time.get("nanos", 0)) / 1e9
    if isinstance(time, str) and (seconds := clock_seconds(time)) is not None:
        return seconds
    return None if time is None else float(time) * unit


def _sentences(words: Iterable[Word]) -> list[Row]:
    """Gather words into rows, each ending at a full stop, a pause or a change of speaker."""
    groups: list[list[Word]] = []
    for word in words:
        if not word.text.strip():
            continue
        last = groups[-1][-1] if groups else None
        if last and WORD_ENDING.fullmatch(word.text.strip()):  # punctuation that is listed on its own
            groups[-1][-1] = last._replace(text=last.text.rstrip() + word.text.strip())
            continue
        if (
            last is None
            or last.speaker != word.speaker
            or ends_sentence(last.text)
            or len(groups[-1]) >= LONGEST_SENTENCE
            or (word.start and last.end and word.start - last.end > PAUSE)
        ):
            groups.append([])
        groups[-1].append(word)
    return [
        {
            "text": " ".join(word.text.strip() for word in group),
            "start": group[0].start,
            "end": group[-1].end,
            "speaker": group[0].speaker,
        }
        for group in groups
    ]


def _aws(document: dict[str, Any]) -> list[Row]:
    results = document.get("results")
    if not isinstance(results, dict) or "items" not in results:
        return []
    turns = (results.get("speaker_labels") or {}).get("segments", ())
    speakers = {item["start_time"]: turn["speaker_label"] for turn in turns for item in turn["items"]}
    words: list[Word] = []
    for item in results["items"]:
        text = item["alternatives"][0]["content"]
        if "start_time" in item:
            speaker = item.get("speaker_label") or speakers.get(item["start_time"])
            words.append(Word(text, float(item["start_time"]), float(item["end_time"]), speaker))
        elif words:  # punctuation
            words[-1] = words[-1]._replace(text=words[-1].text + text)
    return _sentences(words)


def _deepgram(document: dict[str, Any]) -> list[Row]:
    results = document.get("results")
    if not isinstance(results, dict) or "channels" not in results:
        return []
    channels = results["channels"]
    rows = [
        row
        for number, channel in enumerate(channels)
        for row in _sentences(_words(channel["alternatives"][0]["words"], number if channels[1:] else None))
    ]
    return sorted(rows, key=lambda row: float(str(row["start"])))


def _google(document: dict[str, Any]) -> list[Row]:
    """Return the rows of Google's output.

    If a last result repeats every word with its speaker, use only that.
    """
    results = document.get("results")
    if not (isinstance(results, list) and results and "alternatives" in results[-1]):
        return []
    first, last = (_fields(result).get("words") or [{}] for result in (results[0], results[-1]))
    repeats = bool(last[0]) and first[0].items() <= last[0].items()
    return segment_rows(results[-1:] if repeats else results)


def _assemblyai(document: dict[str, Any]) -> list[Row]:
    is_assemblyai = "audio_url" in document or "acoustic_model" in document
    return _sentences(_words(document.get("words") or (), unit=0.001)) if is_assemblyai else []


def _youtube(document: dict[str, Any]) -> list[Row]:
    """Return the rows of YouTube's json3. Its cues overlap, so each is ended where the next starts."""
    rows: list[dict[str, Any]] = []
    for event in document.get("events") or ():
        if text := "".join(map(_marked_word, event.get("segs", ()))).strip():
            start = float(event.get("tStartMs", 0)) / 1000
            if rows and rows[-1]["start"] <= start:
                rows[-1]["end"] = min(rows[-1]["end"], start)
            rows.append(
                {"text": text, "start": start, "end": start + float(event.get("dDurationMs", 0)) / 1000}
            )
    return rows


def _marked_word(part: dict[str, Any]) -> str:
    text = str(part.get("utf8", ""))
    return f" >> {text}" if part.get("isSpeakerChange") and ">>" not in text else text


def _segment_list(document: dict[str, Any]) -> list[Row]:
    for key in LISTS:
        if isinstance(items := document.get(key), list) and items:
            return segment_rows(items)
    words = document.get("words") or document.get("word_segments")
    has_turns = any(holds_text(value) for key, value in document.items() if not key.startswith("word"))
    return _sentences(_words(words)) if isinstance(words, list) and not has_turns else []


SHAPES: dict[str, Callable[[dict[str, Any]], list[Row]]] = {
    "AWS Transcribe": _aws,
    "Deepgram": _deepgram,
    "Google": _google,
    "AssemblyAI": _assemblyai,
    "YouTube": _youtube,
    "Whisper, WhisperX, Azure, Rev or the Council Data Project": _segment_list,
}
