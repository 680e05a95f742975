"""Read the XML that `townvoice salience --format gda` writes: speeches in `q`, sentences in `su`."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting, Segment


def read_gda(root: Element, name: str) -> list[Meeting]:
    parts = root.findall("div[@title]") or [root]
    return [
        Meeting(
            part.get("title", name) if len(parts) > 1 else name, tuple(segments(part)), part.get("lang", "en")
        )
        for part in parts
    ]


def segments(part: Element) -> Iterator[Segment]:
    openers: set[Element] = set()
    speeches: dict[Element, str | None] = {}
    for speech in part.iter("q"):
        said = list(speech.iter("su"))
        openers.update(said[:1])
        speeches.update(dict.fromkeys(said, speech.get("who")))
    for sentence in part.iter("su"):
        start, end = seconds(sentence, "start"), seconds(sentence, "end")
        yield Segment("".join(sentence.itertext()), start, end, speeches.get(sentence), sentence in openers)


def seconds(sentence: Element, name: str) -> float | None:
    written = sentence.get(name)
    if written is None:
        return None
    try:
        if math.isfinite(value := float(written)):
            return value
    except ValueError:
        pass
    raise TownVoiceError(
        f'sentence {sentence.get("id", "")} has {name}="{written}". Give the time in seconds.'
    )
