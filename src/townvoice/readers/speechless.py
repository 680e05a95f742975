"""Files that read well but hold nobody's own words: captions of music alone, and a clerk's minutes."""

import re

from townvoice.errors import TownVoiceError

NOTE = re.compile(r"\[[^\[\]]{0,80}\]|\([^()]{0,80}\)|\*[^*]{1,80}\*|<[^<>]{1,80}>|[♪♫][^♪♫]{0,200}[♪♫]")
WORD = re.compile(r"[^\W_]+")
SOUNDS = frozenset(("music", "playing", "applause", "silence", "noise", "foreign", "inaudible"))
HEARD_IN_NOISE = frozenset(("thank", "you", "bye", "oh", "so", "the", "uh", "um"))
OWN_VOICE = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me)\b")
REPORTING = re.compile(
    r"\b(?:moved|seconded|asked|reported|stated|spoke|said|noted|expressed|presented|requested|addressed"
    r"|explained|commented|called|opened|closed|adjourned|ended|approved|carried|passed|voted|discussed)\b",
    re.IGNORECASE,
)
PROCEEDINGS = re.compile(r"\A.{0,300}\bminutes\b|\bto order\b|\badjourn|\bseconded\b", re.IGNORECASE)


def is_only_sounds(text: str) -> bool:
    """Say whether a text has nothing but notes such as `[MUSIC]`, and what a recogniser hears in music."""
    spoken, notes = NOTE.subn(" ", text)
    allowed = SOUNDS | HEARD_IN_NOISE if notes else SOUNDS
    return all(word[0].lower() in allowed for word in WORD.finditer(spoken))


def refuse_minutes(text: str) -> None:
    """Refuse a third-person account of a meeting. Speech is full of "I", "we" and "you"."""
    words = text.count(" ") + 1
    reports = len(REPORTING.findall(text))
    if (
        reports >= max(3, words / 150)
        and len(OWN_VOICE.findall(text)) < words / 80
        and PROCEEDINGS.search(text)
    ):
        raise TownVoiceError(
            "these are written minutes, which report what people said but not their words. Use the meeting's "
            "recording, captions or transcript. `add` and `salience` read minutes with `--document`."
        )
