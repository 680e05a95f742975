"""Names for a whole meeting, or for one speech."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from townvoice.meeting import Meeting, Remark
from townvoice.names import hiding, model
from townvoice.names.model import Heard, hear_names
from townvoice.names.transcript import Transcript, transcript_of
from townvoice.spans import Span

# What recognisers and captioners call a voice, as against a person's name.
VOICE_LABEL = re.compile(
    r"(?i).*\d.*|.|(?:speaker|unknown|unidentified|public|resident|audience|caller)"
    r"(?:[\W_]+(?:\w|speaker|member|comment(?:er)?))?"
)


def name_speakers(meeting: Meeting) -> Meeting:
    """Return the meeting with each remark's `name` filled, or None where the words leave it in doubt."""
    if not meeting.remarks:
        return meeting
    heard = _hear(meeting)
    named = (replace(remark, name=heard.name(number)) for number, remark in enumerate(meeting.remarks))
    return replace(meeting, remarks=tuple(named))


def public_names(meeting: Meeting) -> list[list[Span]]:
    """Return, for each turn, the characters that name any public speaker. Bulk outputs mask these."""
    heard = _hear(meeting)
    known = _real_names(name for remark in meeting.remarks for name in (remark.name, remark.speaker))
    return heard.transcript.by_turn(hiding.all_speakers(heard, known))


def speaker_mentions(meeting: Meeting, remark: Remark, also: Sequence[str] = ()) -> list[list[Span]]:
    """Return, for each turn, the characters that name the speaker of `remark`. `also` are other spellings.

    The remark need not be one of the meeting's: any run of turns will do.
    """
    others = [other for other in meeting.remarks if set(other.turns).isdisjoint(remark.turns)]
    remarks = sorted([*others, remark], key=lambda each: each.turns)
    heard = _hear(replace(meeting, remarks=tuple(remarks)))
    spans = hiding.one_speaker(
        heard, remarks.index(remark), _real_names([remark.name, remark.speaker, *also])
    )
    return heard.transcript.by_turn(spans)


def speaker_name(call: str, speech: str) -> str | None:
    """Return the name of whoever gives `speech`, or None when unsure. `call` is what was said just before."""
    return _hear_speech(call, speech).name(0)


def own_name_spans(speech: str, name: str | None) -> list[Span]:
    """Return where `speech` gives its speaker's name, with repeats, misspellings and spellings out."""
    heard = _hear_speech("", speech)
    return heard.transcript.by_turn(hiding.one_speaker(heard, 0, [name or ""]))[1]


def known_name_spans(text: str, known: Iterable[str | None]) -> list[Span]:
    """Return where a text that is not speech, such as an item's title, repeats any of the known names."""
    transcript = Transcript([text])
    return transcript.by_turn(hiding.repeats_of(transcript, _real_names(known)))[0]


def _hear(meeting: Meeting) -> Heard:
    transcript = transcript_of(turn.text for turn in meeting.turns)
    return hear_names(transcript, tuple(map(transcript.extent, meeting.remarks)), model.bundled_model())


def _hear_speech(call: str, speech: str) -> Heard:
    transcript = transcript_of([call, speech])
    return hear_names(transcript, (range(len(call.split()), len(transcript.words)),), model.bundled_model())


def _real_names(labels: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(label for label in labels if label and not VOICE_LABEL.fullmatch(label))
