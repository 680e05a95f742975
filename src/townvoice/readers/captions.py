"""Read VTT, SRT and SBV captions, reducing roll-up and rolling captions to each word once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape
from itertools import pairwise

from townvoice.errors import TownVoiceError
from townvoice.meeting import Segment
from townvoice.readers.clocks import checked_clock
from townvoice.readers.limits import MAX_SEGMENTS, check_count
from townvoice.readers.tokens import whole_words
from townvoice.readers.voices import looks_like_name, speaker_label, split_voices

SPACE = r"[^\S\n]"
TIME = r"(?:(\d{1,4})[:：] ?)?(\d{1,4})[:：] ?(\d\d?)(?:[.,:;，](\d{1,9}))?"
ARROW = rf"{SPACE}*+(?:-{{1,3}} ?>|[–—]>|→|--&gt;){SPACE}*+|,(?=\d+:\d\d:)"
TIMING = re.compile(rf"\n{SPACE}*+{TIME}(?:{ARROW}){TIME}(?![\d\]])[^\n\]]*(?=\n)")
BROKEN_TIMING = re.compile(r"^.{0,20}\d[:.,]\w.{0,20}-->.{0,40}", re.MULTILINE)
CUT_TIMING = re.compile(r"\n\n(?:.+\n)?(\d\d:[\d:.,]*(?: -{0,2}>? ?[\d:.,]*)?)\Z")
UNPADDED = re.compile(r"\n\d:\d:\d\d?\.\d+ -->")
BLOCK = re.compile(r"\n[ \t]*\n(?=NOTE\b|STYLE\b|REGION\b|WEBVTT)")
VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>\n]{1,100})>")
TAG = re.compile(
    r"</?(?:[biuvc]|font|span|em|strong|lang|ruby|rt)(?:[ .][^<>\n]{0,200})?>|<\d+:[\d:.]{1,12}>"
    r"|\{\\[^{}\n]{0,100}\}",
    re.IGNORECASE,
)
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
ENTITY = re.compile(r"&#?\w{1,8};")
IDENTIFIER = re.compile(r"\d+|[\w/-]*\d[\w/-]*")
ROLLING_SHARE = 0.25
LINGER = 2.0  # seconds that a short line may be off screen and still be the same line


@dataclass(slots=True)
class Cue:
    start: float
    end: float
    lines: list[str]
    speaker: str | None = None


def has_cues(text: str) -> bool:
    return text.lstrip().startswith("WEBVTT") or bool(TIMING.search(f"\n{text[:5000]}\n"))


def caption_segments(text: str) -> list[Segment]:
    """Return the segments of a VTT, SRT or SBV text, ignoring a last line of times that was cut off."""
    if (last := CUT_TIMING.search(text, max(len(text) - 200, 0))) and not TIMING.match(f"\n{last[1]}\n"):
        text = text[: last.start()]
    return cue_segments(parse_cues(text))


def cue_segments(cues: list[Cue]) -> list[Segment]:
    """Turn cues into segments, with rolling captions reduced to each word once and speakers split apart."""
    if not cues:
        raise TownVoiceError(
            "the caption file is empty: it has no cue with words in it. "
            "Look for other captions, or run `townvoice transcribe` on the recording."
        )
    _take_name_lines(cues)
    cues = _unrolled(_screens(cues)) or cues
    _end_at_next(cues)
    segments = [Segment("\n".join(cue.lines), cue.start, cue.end, cue.speaker) for cue in cues]
    return split_voices(checked_clock(segments, time_of_day=False))


def without_markup(text: str) -> str:
    """Return text without its styling tags. Other angle brackets, as in `<inaudible>`, stay."""
    if "<" in text or "{" in text:
        text = TAG.sub("", BREAK.sub("\n", text))
    return ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def parse_cues(text: str) -> list[Cue]:
    """Return the cues of a VTT, SRT or SBV text whose lines end in "\\n", without their styling."""
    fields = TIMING.split(f"\n{text}\n", maxsplit=MAX_SEGMENTS + 1)
    check_count(len(fields) // 9, MAX_SEGMENTS, "cues or more")
    # Teams writes 2.090 s as `0:0:2.90`.
    whole_milliseconds = bool(UNPADDED.search(f"\n{text[:5000]}"))
    numbered = bool(IDENTIFIER.fullmatch(fields[0].rstrip().rpartition("\n")[2].strip()))
    places = range(1, len(fields), 9)
    bodies = whole_words(
        [_payload(fields[at + 8], numbered and at + 9 < len(fields)).strip("\n") for at in places]
    )
    cues = []
    for at, body in zip(places, bodies, strict=True):
        if "-->" in body and (broken := BROKEN_TIMING.search(body)):
            raise TownVoiceError(
                f"the times “{broken[0]}” cannot be read. Write them as 00:01:23.500 --> 00:01:25.000."
            )
        start = _seconds(fields[at : at + 4], whole_milliseconds)
        end = _seconds(fields[at + 4 : at + 8], whole_milliseconds)
        for speaker, words in _voices(body) if "<v" in body else ((None, body),):
            if lines := list(filter(None, map(str.strip, without_markup(words).split("\n")))):
                cues.append(Cue(start, max(start, end), lines, speaker))
    return cues


def _voices(body: str) -> Iterable[tuple[str | None, str]]:
    parts = VOICE.split(body)
    return zip([None, *(speaker_label(unescape(name)) for name in parts[1::2])], parts[::2], strict=True)


def _seconds(parts: Sequence[str], whole_milliseconds: bool) -> float:
    hours, minutes, seconds, fraction = parts
    thousandths = int(fraction if whole_milliseconds else fraction.ljust(3, "0")[:3]) if fraction else 0
    return (((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + thousandths) / 1000


def _payload(body: str, numbered: bool) -> str:
    """Return a cue's words, without the comments and the next cue's identifier that follow them."""
    if "\nNOTE" in body or "\nSTYLE" in body or "\nREGION" in body or "\nWEBVTT" in body:
        return BLOCK.split(body, maxsplit=1)[0]
    before, _, last = body.rstrip().rpartition("\n")
    if numbered and IDENTIFIER.fullmatch(last.strip()):  # even if every line is followed by a blank one
        return before
    before = body.rpartition("\n")[0]
    after_blank = "\n" in before and not before.rpartition("\n")[2].strip()
    return before if after_blank else body


def _take_name_lines(cues: Sequence[Cue]) -> None:
    """Make each cue's top line its speaker, in files that put the name there, as Teams and Webex do."""
    tops = [cue.lines[0] for cue in cues if len(cue.lines) > 1 and not cue.speaker]
    names = set(tops)
    if len(tops) < 0.9 * len(cues) or len(names) > max(len(tops) / 2, 4):
        return
    if any(earlier.lines[-1] == later.lines[0] for earlier, later in pairwise(cues)):
        return  # these are rolling captions
    recur = len(names) < len(tops)
    for name in names:
        if not looks_like_name(name) or name[-1] in ".?!:,>" or ":" in name or (name.isupper() and not recur):
            return
    for cue in cues:
        if len(cue.lines) > 1:
            cue.speaker = speaker_label(cue.lines.pop(0))


def _end_at_next(cues: Sequence[Cue]) -> None:
    """End each cue where the next begins, if most overlap: YouTube keeps a line on screen during the next."""
    lingering = [(cue, after) for cue, after in pairwise(cues) if cue.start < after.start < cue.end - 0.5]
    if len(lingering) > len(cues) / 2:
        for cue, after in lingering:
            cue.end = after.start


def _screens(cues: Sequence[Cue]) -> list[Cue]:
    """Join cues that have the same times, since some encoders write one for each row of the screen."""
    screens: list[Cue] = []
    for cue in cues:
        last = screens[-1] if screens else None
        same_time = last and last.start == cue.start and last.end == cue.end > cue.start
        if last and same_time and last.speaker == cue.speaker and len(last.lines) < 4:
            screens[-1] = Cue(last.start, last.end, last.lines + cue.lines, last.speaker)
        else:
            screens.append(cue)
    return screens


def _unrolled(cues: Sequence[Cue]) -> list[Cue]:
    """Return only what each cue adds to the screen, or an empty list if these captions do not roll."""
    kept: list[Cue] = []
    shown: list[str] = []
    rolled, shown_until = 0, 0.0
    for cue in cues:
        same_voice = bool(kept) and kept[-1].speaker == cue.speaker
        tail, lines = _added(shown, cue.lines) if same_voice else ("", cue.lines)
        repeated = sum(map(len, cue.lines)) - sum(map(len, lines)) - len(tail)
        if cue.start - shown_until > LINGER and repeated < 16:
            tail, lines, repeated = "", cue.lines, 0
        rolled += repeated > 0 and bool(tail or lines)
        if tail and len(kept[-1].lines[-1]) < 500:
            kept[-1].lines[-1] += tail
            kept[-1].end = max(kept[-1].end, cue.start if lines else cue.end)
        elif tail:
            lines = [tail.lstrip(), *lines]
        if lines:
            kept.append(Cue(cue.start, cue.end, list(lines), cue.speaker))
        if tail or lines:
            shown = [*shown[-4:-1], shown[-1] + tail][: len(shown)] + lines if repeated else list(cue.lines)
        shown_until = cue.end
    return kept if rolled >= max(ROLLING_SHARE * len(kept), 1 if len(cues) < 4 else 2) else []


def _added(shown: list[str], lines: list[str]) -> tuple[str, list[str]]:
    """Return what `lines` adds to the end of the last line shown, and its wholly new lines."""
    for count in range(min(len(shown), len(lines), 6), 0, -1):
        if lines[count - 1].startswith(shown[-1]) and shown[-count:-1] == lines[: count - 1]:
            return lines[count - 1][len(shown[-1]) :], lines[count:]
    # The window may also slide by words, whatever the line breaks.
    before, text = f" {' '.join(shown)[-300:]}", " ".join(lines) + " "
    opening = " " + text[: text.index(" ")]
    at = before.find(opening)
    while at >= 0:
        if text.startswith(before[at + 1 :] + " "):
            return text[len(before) - at - 1 : -1], []
        at = before.find(opening, at + 1)
    return "", lines
