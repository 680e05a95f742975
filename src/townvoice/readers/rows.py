"""Turn the rows of a table or of JSON, under the usual column names, into meetings."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, pairwise

from townvoice.meeting import Meeting, Segment
from townvoice.readers.captions import without_markup
from townvoice.readers.columns import (
    DATE,
    DURATION,
    END,
    LOOSE_END,
    LOOSE_SPEAKER,
    LOOSE_START,
    MEETING,
    MINUTES,
    SPEAKER,
    START,
    TEXT,
)
from townvoice.readers.days import meeting_days
from townvoice.readers.limits import MAX_SEGMENTS, check_count, check_length
from townvoice.readers.tables import Row, missing_column
from townvoice.readers.time_columns import row_lengths, timed_rows
from townvoice.readers.times import CLOCK, STAMP, retimed, with_colons
from townvoice.readers.tokens import whole_words
from townvoice.readers.voices import speaker_label, split_voices

RANGE = re.compile(rf"\[?({STAMP})\s*(?:-->|[-–—]|to)\s*({STAMP})\]?")


def row_meetings(name: str, rows: Sequence[Row], *, labels: bool = False) -> list[Meeting]:
    """Return the meetings in a table's rows: one, or one for each meeting name and each date that it has."""
    check_count(len(rows), MAX_SEGMENTS, "rows")
    keys = list(dict.fromkeys(key for row in rows for key in row))
    text = _column(rows, keys, TEXT) or next((key for key in TEXT if key in keys), None)
    if text is None:
        if rows:
            raise missing_column(TEXT, keys)
        return [Meeting(name)]
    speaker = _column(rows, keys, [*SPEAKER, *filter(LOOSE_SPEAKER.fullmatch, keys)])
    meeting, date = _column(rows, keys, MEETING), _column(rows, keys, DATE)
    if meeting == "name" and not _names_meetings(rows, keys, has_speaker=any(key in SPEAKER for key in keys)):
        speaker, meeting = speaker or meeting, None
    time_columns = _time_columns(rows, keys)
    used = {text, speaker, meeting, *time_columns}
    others = [key for key in keys if key not in used] if labels else []
    spoken = [row for row in rows if labels or _cell(row, text)]
    days = meeting_days(*([_cell(row, key) for row in spoken] for key in (date, time_columns[0])))
    grouped: dict[str, dict[str, list[Row]]] = {}
    for row, day in zip(spoken, days, strict=True):
        # A spreadsheet's merged cell names its first row only.
        name = (day if meeting and meeting == date else _cell(row, meeting)) or name
        grouped.setdefault(name, {}).setdefault(day, []).append(row)
    return [
        Meeting(
            title if len(by_day) == 1 else f"{title} {day}" if meeting else day,
            tuple(_segments(own, keys, text, speaker, others, labels)),
            day=day if date else "",
        )
        for title, by_day in grouped.items()
        for day, own in by_day.items()
    ] or [Meeting(name)]


def _segments(
    rows: Sequence[Row],
    keys: Sequence[str],
    text: str,
    speaker: str | None,
    others: Sequence[str],
    labels: bool,
) -> list[Segment]:
    cells = [cell if isinstance(cell := row.get(text), str) else _cell(row, text) for row in rows]
    check_length(" ".join(cells))
    texts = [without_markup(words.strip()) for words in whole_words(cells)]
    speakers = _speakers([_cell(row, speaker) for row in rows])
    segments = [
        Segment(
            said.text,
            said.start,
            said.end,
            speaker_label(who),
            False,
            {key: _cell(row, key) for key in others},
        )
        for row, said, who in zip(rows, _timed(rows, keys, texts), speakers, strict=True)
    ]
    if labels and others:
        return segments
    return split_voices(_in_time_order(segments), find_labels=not any(s.speaker for s in segments))


def _in_time_order(segments: list[Segment]) -> list[Segment]:
    """Undo a spreadsheet's sort by speaker. A clock that restarts is left alone: sorted, its rows overlap."""
    if any(s.start is None or s.end is None for s in segments):
        return segments
    if all((a.start or 0) <= (b.start or 0) + 30 for a, b in pairwise(segments)):
        return segments
    ordered = sorted(segments, key=lambda segment: segment.start or 0)
    overlaps = sum((a.end or 0) > (b.start or 0) + 1 for a, b in pairwise(ordered))
    return ordered if overlaps <= len(segments) / 100 else segments


def _time_columns(rows: Sequence[Row], keys: Sequence[str]) -> tuple[str | None, str | None, str | None]:
    """Return the names of the start, end and duration columns. One with an unusual name must hold times."""
    start, end, duration = (_column(rows, keys, names) for names in (START, END, DURATION))
    if start:
        return start, end, duration

    def holds_times(key: str) -> bool:
        cells = {with_colons(cell) for row in rows[:200] if (cell := _cell(row, key))}
        return len(cells) > 1 and all(map(CLOCK.fullmatch, cells))

    ends = [key for key in keys if LOOSE_END.search(key)]
    starts = [key for key in keys if LOOSE_START.search(key) and key not in ends]
    return next(filter(holds_times, starts), None), end or next(filter(holds_times, ends), None), duration


def _speakers(cells: Sequence[str]) -> Sequence[str]:
    """Return each row's speaker, filling blanks from above if a name is given only where it changes."""
    repeats = any(cell and cell == before for before, cell in pairwise(cells))
    if repeats or not cells[0] or any(cell and not speaker_label(cell) for cell in cells):
        return cells
    named = [cells[0]]
    for cell in cells[1:]:
        named.append(cell or named[-1])
    return named


def _timed(rows: Sequence[Row], keys: Sequence[str], texts: Sequence[str]) -> list[Segment]:
    start, end, duration = _time_columns(rows, keys)
    starts: list[object] = [row.get(start or "") for row in rows]
    ends: list[object] = [row.get(end or "") for row in rows]
    if start and not end:
        for at, cell in enumerate(starts):
            if isinstance(cell, str) and (both := RANGE.fullmatch(cell.strip())):
                starts[at], ends[at] = both.groups()
            elif isinstance(cell, list) and len(cell) == 2:
                starts[at], ends[at] = cell
    timed = timed_rows(texts, starts, ends, minutes=(start or "").endswith(MINUTES))
    if duration and not end:
        cells = [row.get(duration) for row in rows]
        for at, length in enumerate(row_lengths(texts, cells, minutes=duration.endswith(MINUTES))):
            if (begins := timed[at].start) is not None and length is not None:
                timed[at] = retimed(timed[at], begins, round(begins + length, 3))
    return timed


def _names_meetings(rows: Sequence[Row], keys: Sequence[str], *, has_speaker: bool) -> bool:
    """Return whether a `Name` column names meetings, as in the PublicSpeak tables, and not speakers."""
    runs = [name for name, _ in groupby(filter(None, (_cell(row, "name") for row in rows)))]
    dated = all(re.search(r"\d[-_/.]\d|\d{4}", name) for name in runs)
    in_blocks = len(runs) == len(set(runs)) and len(runs) <= max(len(rows) / 4, 1)
    return dated or (has_speaker and in_blocks)


def _column(rows: Sequence[Row], keys: Collection[str], names: Sequence[str]) -> str | None:
    """Return the first of `names` that is a column with anything in it."""
    return next((name for name in names if name in keys and any(_cell(row, name) for row in rows)), None)


def _cell(row: Mapping[str, object], key: str | None) -> str:
    value = row.get(key) if key else None
    if isinstance(value, dict):
        value = value.get("name") or value.get("id")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or value != value else str(value).strip()  # NaN is not itself
