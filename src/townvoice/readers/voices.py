"""Find who speaks, where the text itself says so: `>>`, a leading dash, `Name:` and `[SPEAKER_01]`."""

import re
from collections import Counter
from collections.abc import Sequence

from townvoice.meeting import Segment
from townvoice.names.vocabulary import is_ordinary
from townvoice.readers.source import tidy
from townvoice.readers.times import BLANKS, spread

MARK = re.compile(r">{2,}|^[>»] |^[-–] ?(?=[A-Z\[])|\[SPEAKER_TURN\]|\(speaker \?\)", re.MULTILINE)
ABBREVIATION = (
    r"(?i:mrs?|ms|mx|dr|rev|fr|prof|st|jr|sr|esq|ph\.d|cllr|sen|rep|ald|hon|gov|lt|capt|sgt|col|gen|det|ofc"
    r"|supt|asst|atty|dep|dir|mgr|pres|comm|treas|[a-z](?:\.[a-z]){0,3})\."
)
WORD = rf"(?:{ABBREVIATION}|[^\s:：,?!;\[\]()\"“<>*]{{1,30}}+(?<!\.))"
AFFILIATION = rf"(?:, {WORD}(?: {WORD}){{0,7}})"
NAME = rf"(?=[^\W\d_]|\d{{3}}){WORD}(?:,? {WORD}){{0,5}}{AFFILIATION}??(?: ?\([^()\n]{{1,40}}\))?"
PLACEHOLDER = r"(?i:speaker|spk)[ _]?\w{1,3}"
AFTER_SENTENCE = r"(?<=[.?!…—] )|(?<=[.?!][ \"”)\]] )|(?<=-- )"
LABEL = re.compile(
    rf"(?:^ {{0,40}}|{AFTER_SENTENCE})(?:\*{{0,2}}({NAME})\*{{0,2}} ?(?::\**(?=\s|$)|：)|\[({NAME})\]:"
    rf"|[\[(]({PLACEHOLDER}|UNKNOWN)[\])]|({PLACEHOLDER}):)",
    re.MULTILINE,
)
ANY_LABEL = re.compile(r"([^:\n]{1,80}):(?= )")
IN_SPEECH = re.compile(r"\w{5}[.?!] |\b(?:I|is|are|was|we|this|that|to)\b")
TITLED = re.compile(
    r"(?:the |vice |deputy |chief |city )?(?:mayor|council\w*|alder\w+|commissioner|supervisor|trustee"
    r"|senator|chair\w*|president|clerk|speaker|spk|mrs?|ms|dr|cllr|unidentified|unknown)(?![a-z])",
    re.IGNORECASE,
)
HEADING = re.compile(
    r"(?:agenda|item|note|date|time|title|type|subject|re|location|present|absent|ayes|nays|noes|motion|vote"
    r"|question|section|step|number|resolution|ordinance|whereas|resolved|source|duration|transcript|disclaimer"
    r"|members? (?:present|absent)|(?:also|others|staff) present|meeting(?! [a-z])|venue|speakers"
    r"|participants|first|second|third|quote|example|one|two|three|attendees|summary|keywords|https?|kind|language)\b",
    re.IGNORECASE,
)
PARTICLES = frozenset(("of", "the", "de", "del", "la", "van", "von", "der", "and", "pro", "tem", "at", "for"))
NOBODY = BLANKS | {"?", "unknown speaker", "speaker_unknown", "speaker unknown", "unidentified speaker", "uu"}


def speaker_label(value: object) -> str | None:
    """Return a speaker's label as the file gives it, or None where the file says that it does not know."""
    label = "" if value is None else " ".join(tidy(str(value)).split())
    return None if label.lower() in NOBODY else label


def looks_like_name(text: str) -> bool:
    words = text.partition("(")[0].split()
    capitalised = all(not word[0].islower() or word in PARTICLES for word in words)
    return (
        bool(words)
        and not HEADING.match(text)
        and (capitalised or (bool(TITLED.match(text)) and len(words) < 4))
    )


def split_voices(segments: Sequence[Segment], *, find_labels: bool = True) -> list[Segment]:
    """Split at each mark and label, and carry a label's speaker on to the next change."""
    parts = [_marked_parts(segment.text) for segment in segments]
    every_part = [part for found in parts for part in found]
    speakers = _speakers(every_part) if find_labels else set()
    speakers |= _screen_names([text for _, text in every_part if text.strip()], speakers)
    pieces: list[Segment] = []
    speaker, marked = None, False
    for segment, found in zip(segments, parts, strict=True):
        if len(found) == 1 and not (speakers or marked) and segment.text.strip():
            pieces.append(segment)
            continue
        own = []
        for mark, text in found:
            if mark:
                speaker, marked = None, True
            for label, words in _labelled_parts(text, speakers) if speakers else [(None, text)]:
                if label:
                    speaker = speaker_label(label)
                    marked = marked or speaker is None
                if words and not words.isspace():
                    who = segment.speaker or speaker
                    own.append(Segment(words, segment.start, segment.end, who, marked or segment.marked))
                    marked = False
        if len(own) > 1 and segment.start is not None and segment.end is not None:
            own = spread(own, segment.start, max(segment.start, segment.end))
        elif len(own) > 1:
            own[1:] = [Segment(piece.text, None, None, piece.speaker, piece.marked) for piece in own[1:]]
        pieces += own
    return pieces


def _marked_parts(text: str) -> list[tuple[bool, str]]:
    first, *rest = MARK.split(text)
    return [(False, first), *((True, part) for part in rest)]


def _labels(text: str) -> list[re.Match[str]]:
    return list(LABEL.finditer(text)) if ":" in text or "[" in text or "(" in text or "：" in text else []


def _name(label: re.Match[str]) -> str:
    return label[label.lastindex or 0]


def _speakers(parts: Sequence[tuple[bool, str]]) -> set[str]:
    """Return the labels that are people. Speech has colons too, so the whole file must bear a label out."""
    found = [label for _, text in parts for label in _labels(text)]
    counts = Counter(map(_name, found))
    opening = {
        _name(label) for label in found if not label.start() or label.string[label.start() - 1] == "\n"
    }
    inner = counts.keys() - opening  # only ever seen after a sentence, in the middle of a line
    borne_out = {name for name in inner if looks_like_name(name) and (TITLED.match(name) or counts[name] > 2)}
    if sum(counts[name] for name in opening | borne_out if looks_like_name(name)) > 2:
        borne_out |= inner & {_name(label) for label in found if _is_new_speaker(label)}
    for name in inner - borne_out:
        del counts[name]
    spoken = sum(bool(text.strip()) for _, text in parts)
    if counts.total() >= max(0.8 * spoken, 2):  # every cue is labelled, with whatever people typed
        brief = {name for name in counts if looks_like_name(name) or name.count(" ") < 3}
        return {name for name in counts if (name in brief and not HEADING.match(name)) or counts[name] > 2}
    names = {name for name in counts if looks_like_name(name) or (counts[name] > 2 and " " not in name)}
    names = {name for name in names if not HEADING.match(name)}
    labels = sum(counts[name] for name in names)
    recurring = sum(counts[name] for name in names if counts[name] > 1)
    if (labels >= 2 and labels >= spoken / 5) or (len(names) > 1 and recurring >= max(4, spoken / 200)):
        return names
    # Without later marks to end it, a stray label would claim the rest of the meeting.
    has_marks = any(mark for mark, _ in parts)
    return {name for name in names if TITLED.match(name) and (has_marks or spoken < 50)}


def _is_new_speaker(label: re.Match[str]) -> bool:
    """Say whether a label in the middle of a line is a person's name, with a new sentence after it."""
    name, after = _name(label), label.string[label.end() : label.end() + 40].lstrip()
    if not (looks_like_name(name) and after[:1].isupper()):
        return False
    words = name.split()
    if name.isupper() and not after.isupper():  # "ADU:" alone is more likely a subject
        return len(words) > 1
    before = label.string[max(label.start() - 300, 0) : label.start()]
    called = name in before and not before.partition(name)[0].endswith(
        (" on ", " in ", " at ", " of ", " the ")
    )
    return 1 < len(words) < 4 and (called or not any(is_ordinary(word.lower()) for word in words))


def _screen_names(texts: Sequence[str], speakers: set[str]) -> set[str]:
    """Return further labels, such as "ada (she/her), Ward 3", where every cue has one, as in Zoom."""
    openings = [found[1] for text in texts if (found := ANY_LABEL.match(text))] if speakers else []
    known = sum(opening in speakers for opening in openings)
    if known < len(texts) / 2:
        return set()
    is_every_cue = len(openings) >= 0.9 * len(texts)
    return {
        name
        for name, count in Counter(openings).items()
        if count > 2 or (is_every_cue and not HEADING.match(name) and not IN_SPEECH.search(name))
    }


def _labelled_parts(text: str, speakers: set[str]) -> list[tuple[str | None, str]]:
    parts: list[tuple[str | None, str]] = []
    name, begins = None, 0
    if (opening := ANY_LABEL.match(text)) and opening[1] in speakers:
        name, begins = opening[1], opening.end()
    for label in _labels(text):
        if label.start() >= begins and _name(label) in speakers:
            parts.append((name, text[begins : label.start()]))
            name, begins = _name(label), label.end()
    return [*parts, (name, text[begins:])]
