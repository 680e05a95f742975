"""Where other people say a speaker's name: the chair's call and thanks, and the rest of the meeting."""

import re

from townvoice.names.calls import called_name, mentioned_names
from townvoice.names.own import merged, name_parts, repeats
from townvoice.names.speaker import CALL_LENGTH
from townvoice.names.vocabulary import OFFICES, TITLES
from townvoice.spans import Span

LAST_WORDS = 60  # characters of a call, in which a name with no cue is taken for the next speaker's
TITLED = re.compile(rf"\b(?:{'|'.join(TITLES)})\.? $", re.IGNORECASE)


def name_called(call: str) -> str:
    """The name that ends a call, as the transcript spells it there. Unlike `speaker_name`, it guesses."""
    call = " ".join(call[-CALL_LENGTH:].split())
    last = [
        name
        for name in mentioned_names(call)
        if len(call) - name.end < LAST_WORDS and name.title.lower() not in OFFICES
    ]
    name = called_name(call, len(call)) or (last[-1] if last else None)
    return " ".join(name.words) if name else ""


def name_spans(text: str, names: str, *, nearby: bool) -> list[Span]:
    """Away from the remark, one word may be anyone's name: it takes two of them, or a title."""
    return [
        (start, end)
        for start, end in merged(text, repeats(text, name_parts(names)))
        if nearby or " " in text[start:end] or TITLED.search(text, max(start - 12, 0), start)
    ]
