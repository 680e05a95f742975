"""Plain text: `Name:` turns, Otter, timestamped lines, YouTube's panel, or bare words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from townvoice.meeting import Segment
from townvoice.readers.captions import caption_segments, has_cues
from townvoice.readers.clocks import checked_clock
from townvoice.readers.limits import check_length
from townvoice.readers.pages import body_lines
from townvoice.readers.respelling import respelt
from townvoice.readers.stamps import SPOKEN_TIME_LINE, Stamps, find_stamps, stamp_seconds
from townvoice.readers.times import is_time_of_day
from townvoice.readers.voices import (
    ANY_LABEL,
    HEADING,
    LABEL,
    MARK,
    TITLED,
    looks_like_name,
    speaker_label,
    split_voices,
)
from townvoice.sentences import sentence_spans

ENTRY = re.compile(rf"{HEADING.pattern}[\w ]{{0,20}}:", re.IGNORECASE)
RULE = re.compile(r"[=_*-]{10,}")
TITLE_WORDS = 80  # more than this before the first stamp is speech
LONG_PARAGRAPH = 2000  # characters


def text_segments(text: str) -> list[Segment]:
    if has_cues(text):
        return caption_segments(text)
    check_length(text)
    lines = _without_banner(respelt(body_lines(text)))
    stamps = find_stamps(lines)
    segments = split_voices(_stamped(lines, stamps) if stamps else [Segment(line) for line in _joined(lines)])
    first = next((at for at, segment in enumerate(segments) if _opens_speech(segment)), 0)
    is_title = sum(len(s.text.split()) for s in segments[:first]) <= TITLE_WORDS
    if is_title and not any(segment.marked for segment in segments[:first]):
        segments = segments[first:]
    return [piece for segment in segments for piece in _sentences(segment)]


def _opens_speech(segment: Segment) -> bool:
    """Return whether a segment is speech, and not a title block's line such as "Chair: Ada Quill"."""
    words = segment.text.strip()
    is_name = " " in words and looks_like_name(words)
    is_entry = words[-1:].isalnum() and not words.isupper() and (is_name or bool(ENTRY.match(words)))
    return segment.start is not None or bool(segment.speaker and not is_entry)


def _without_banner(lines: list[str]) -> list[str]:
    """Return the lines without ruled lines, and without a header that those set off."""
    rules = [at for at, line in enumerate(lines[:20]) if RULE.fullmatch(line)]
    if rules and len(" ".join(lines[: rules[-1]]).split()) <= min(TITLE_WORDS, len(" ".join(lines)) / 20):
        lines = lines[rules[-1] :]
    return ["" if RULE.fullmatch(line) else line for line in lines]


def _stamped(lines: Sequence[str], stamps: Stamps) -> list[Segment]:
    first = next(iter(stamps))
    segments = [Segment(line) for line in _joined(lines[:first])]
    speaker = None
    for at, until in pairwise([*stamps, len(lines)]):
        fields = stamps[at].groupdict()
        start, end = stamp_seconds(fields["start"]), stamp_seconds(fields.get("end"))
        name = (fields.get("name") or "").strip("[]:|–—- ")
        if name or lines[at][0] not in "[(":  # a time alone in brackets means that the speaker goes on
            speaker = speaker_label(name)
        said = [
            line for line in (fields["text"], *lines[at + 1 : until]) if not SPOKEN_TIME_LINE.fullmatch(line)
        ]
        unknown_voice = "name" in fields and speaker is None
        segments.append(Segment("\n".join(filter(None, said)), start, end, speaker, unknown_voice))
    opening = stamps[first]["start"]
    return checked_clock(segments, bare_numbers=":" not in opening, time_of_day=is_time_of_day(opening))


def _joined(lines: Sequence[str]) -> list[str]:
    """Join wrapped lines into paragraphs if the file shows where turns begin, and else keep each line."""
    opens = _turn_openings(lines)
    if sum(opens) < max(2, len(lines) / 100):
        return list(filter(None, lines))
    paragraphs: list[list[str]] = []
    for line, before, starts_turn in zip(lines, ["", *lines], opens, strict=False):
        if line and (starts_turn or not before):
            paragraphs.append([line])
        elif line:
            paragraphs[-1].append(line)
    return [" ".join(paragraph) for paragraph in paragraphs]


def _turn_openings(lines: Sequence[str]) -> list[bool]:
    """Return for each line whether it opens a turn. One that merely wraps before "as follows:" does not."""
    labelled = {at for at, line in enumerate(lines) if ":" in line or line[:1] in "[(" if LABEL.match(line)}
    if len(labelled) > sum(map(bool, lines)) / 2:  # a line to a turn, whatever each speaker is called
        labelled |= {at for at, line in enumerate(lines) if ANY_LABEL.match(line)}
    mid_sentence = {
        at for at in labelled if at and (lines[at - 1][-1:].isalpha() or lines[at - 1][-1:] == ",")
    }
    if len(mid_sentence) < len(labelled) / 5:
        names = Counter(lines[at].partition(":")[0] for at in labelled - mid_sentence)
        labelled -= {
            at for at in mid_sentence if not names[lines[at].partition(":")[0]] and not _stands_out(lines[at])
        }
    return [at in labelled or bool(MARK.match(line)) for at, line in enumerate(lines)]


def _stands_out(line: str) -> bool:
    return bool(TITLED.match(line)) or line.partition(":")[0].isupper()


def _sentences(segment: Segment) -> list[Segment]:
    """Cut a very long segment with no speaker or end, such as a whole meeting on one line, into sentences."""
    if len(segment.text) < LONG_PARAGRAPH or segment.speaker or segment.end is not None:
        return [segment]
    first, *rest = (segment.text[start:end] for start, end in sentence_spans(segment.text))
    return [replace(segment, text=first), *map(Segment, rest)]
