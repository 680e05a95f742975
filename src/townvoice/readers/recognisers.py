"""JSON from recognisers and caption services. Each shape becomes rows; `rows` knows the column names."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from townvoice.readers.columns import TEXT
from townvoice.readers.tables import Row, column_key
from townvoice.sentences import ends_sentence

Word = tuple[str, Any, Any, Any]  # text, start, end, speaker
LISTS = (
    "segments", "sentences", "utterances", "chunks", "transcription", "transcript", "captions", "results",
    "entries", "cues", "subtitles", "paragraphs",
)  # fmt: skip
LONGEST_SENTENCE = 40  # words
PAUSE = 1.0  # seconds


def segment_rows(items: Iterable[Any]) -> list[Row]:
    rows = []
    for item in filter(None, items):
        row: dict[str, Any] = (
            {"text": item} if isinstance(item, str) else {column_key(k): v for k, v in item.items()}
        )
        if isinstance(row.get("offsets"), dict):  # whisper.cpp
            row["start"], row["end"] = row["offsets"]["from"] / 1000, row["offsets"]["to"] / 1000
        if row.get("speaker_turn_next") is True:
            row["text"] += " >>"
        if isinstance(words := row.get("words"), list):
            del row["words"]
            if words and not any(key in row for key in TEXT):
                rows += _sentences(_words(words, row.get("speaker")))
                continue
        rows.append(row)
    return rows


def _words(words: Iterable[Any], speaker: Any = None, unit: float = 1) -> Iterator[Word]:
    for word in words:
        text = word.get("punctuated_word") or word.get("word") or word.get("text") or ""
        start, end = (word.get(side, word.get(f"{side}_time")) for side in ("start", "end"))
        who = word.get("speaker", word.get("speaker_id", speaker))
        yield text, start and float(start) * unit, end and float(end) * unit, who


def _sentences(words: Iterable[Word]) -> list[Row]:
    """Words gathered up to a full stop, a pause or a change of speaker."""
    groups: list[list[Word]] = []
    for word in words:
        if not word[0].strip():
            continue
        last = groups[-1][-1] if groups else None
        if (
            last is None
            or last[3] != word[3]
            or ends_sentence(last[0])
            or len(groups[-1]) >= LONGEST_SENTENCE
            or (word[1] and last[2] and word[1] - last[2] > PAUSE)
        ):
            groups.append([])
        groups[-1].append(word)
    return [
        {"text": " ".join(w[0].strip() for w in g), "start": g[0][1], "end": g[-1][2], "speaker": g[0][3]}
        for g in groups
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
            words.append((text, float(item["start_time"]), float(item["end_time"]), speaker))
        elif words:  # punctuation
            words[-1] = (words[-1][0] + text, *words[-1][1:])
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


def _assemblyai(document: dict[str, Any]) -> list[Row]:
    is_assemblyai = "audio_url" in document or "acoustic_model" in document
    return _sentences(_words(document.get("words") or (), unit=0.001)) if is_assemblyai else []


def _youtube(document: dict[str, Any]) -> list[Row]:
    """json3. A cue stays on screen while the next is spoken, so the next one's start ends it."""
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
    return _sentences(_words(words)) if isinstance(words, list) else []


SHAPES: dict[str, Callable[[dict[str, Any]], list[Row]]] = {
    "AWS Transcribe": _aws,
    "Deepgram": _deepgram,
    "AssemblyAI": _assemblyai,
    "YouTube": _youtube,
    "Whisper, WhisperX or the Council Data Project": _segment_list,
}
