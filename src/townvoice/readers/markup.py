"""XML: captions as TTML or as YouTube's timed text, the Diet's minutes, and GDA."""

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting
from townvoice.readers.captions import Cue, cue_segments, without_markup
from townvoice.readers.gda import read_gda
from townvoice.readers.japanese import read_minutes_json
from townvoice.readers.limits import MAX_SEGMENTS, MAX_VALUES, check_count
from townvoice.readers.source import Source
from townvoice.readers.times import FRAMES_PER_SECOND, clock_seconds
from townvoice.readers.voices import speaker_label

OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,9})?)(h|m|s|ms|f|t|)")


def xml_meetings(source: Source) -> list[Meeting]:
    if "<!ENTITY" in source.text:
        raise TownVoiceError("this XML declares entities, which are not read. Save it with them written out.")
    check_count(source.text.count("<") + source.text.count('="'), MAX_VALUES, "tags and attributes")
    try:
        root = fromstring(source.text.lstrip())
    except ParseError as error:
        raise TownVoiceError(f"this XML is broken ({error}). Export it again.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if root.tag == "tt":
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    if root.tag in CAPTIONS:
        check_count(sum(element.tag in ("p", "text") for element in root.iter()), MAX_SEGMENTS, "cues")
        cues = [cue for cue in CAPTIONS[root.tag](root) if cue.lines]
        return [Meeting(source.name, tuple(cue_segments(cues)))]
    if root.tag == "gda":
        return read_gda(root, source.name)
    if root.find(".//speechRecord") is not None:
        return read_minutes_json(_minutes(root), source.name)
    raise TownVoiceError(
        f"this XML is <{root.tag}>, not <gda>, TTML, YouTube's timed text or the Diet's minutes. "
        "Export the transcript as VTT, SRT, CSV, JSON, TXT or DOCX."
    )


def _lines(cue: Element) -> list[str]:
    for line_break in cue.iter("br"):
        line_break.text = "\f"  # the XML's own line ends are only layout
    lines = (" ".join(line.split()) for line in without_markup("".join(cue.itertext())).split("\f"))
    return list(filter(None, lines))


def _seconds(written: str | None, units: dict[str, float]) -> float:
    written = (written or "0").strip()
    if (found := OFFSET.fullmatch(written)) and (unit := found[2] or "s") in units:
        return round(float(found[1]) * units[unit], 3)
    # A part of a frame is too short to matter.
    written = re.sub(r"^(\d+:\d\d:\d\d:\d+)\.\d+$", r"\1", written)
    if (seconds := clock_seconds(written, 1 / units.get("f", 1))) is None:
        raise TownVoiceError(f"“{written[:40]}” is not a time. Export the captions again.")
    return seconds


def _ttml(root: Element) -> Iterator[Cue]:
    """Yield the cues of a TTML file. A paragraph's times count from the start of the `div` that holds it."""
    frames = _seconds(root.get("frameRate"), {"s": 1})
    if multiplier := re.fullmatch(r"([1-9]\d{0,8}) +([1-9]\d{0,8})", root.get("frameRateMultiplier", "")):
        frames = (frames or FRAMES_PER_SECOND) * int(multiplier[1]) / int(multiplier[2])
    ticks = _seconds(root.get("tickRate"), {"s": 1}) or frames or 1
    units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": 1 / (frames or FRAMES_PER_SECOND), "t": 1 / ticks}
    agents = {agent.get("id"): agent.findtext("name") or agent.get("id") for agent in root.iter("agent")}
    waiting = [(root, 0.0)]
    while waiting:
        element, origin = waiting.pop()
        start = origin + _seconds(element.get("begin"), units)
        timed_by_spans = "begin" not in element.attrib and element.find("span[@begin]") is not None
        if element.tag not in ("p", "span") or timed_by_spans:
            waiting += [(child, start) for child in reversed(element) if child.tag != "head"]
            continue
        end = max(origin + _seconds(element.get("end"), units), start + _seconds(element.get("dur"), units))
        yield Cue(start, end, _lines(element), speaker_label(agents.get(element.get("agent", ""))))


def _youtube(root: Element) -> Iterator[Cue]:
    """Yield the cues of YouTube's timed text.

    In srv1 times are seconds, and in srv2 and srv3 milliseconds.
    """
    for cue in (*root.iter("text"), *root.iter("p")):
        units = {"s": 0.001 if "t" in cue.attrib else 1}
        start = _seconds(cue.get("t", cue.get("start")), units)
        yield Cue(start, round(start + _seconds(cue.get("d", cue.get("dur")), units), 3), _lines(cue))


def _minutes(root: Element) -> list[dict[str, object]]:
    """Return the Diet's XML minutes in the shape of its JSON, which has the same names."""

    def fields(record: Element) -> dict[str, object]:
        return {field.tag: field.text for field in record}

    return [
        fields(record) | {"speechRecord": list(map(fields, record.iter("speechRecord")))}
        for record in root.findall(".//meetingRecord") or [root]
    ]


CAPTIONS: dict[str, Callable[[Element], Iterator[Cue]]] = {
    "tt": _ttml,
    "timedtext": _youtube,
    "transcript": _youtube,
}
