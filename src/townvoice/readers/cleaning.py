"""Take out what a recogniser made up, and nothing that a person said."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from string import punctuation

from townvoice.meeting import Segment
from townvoice.readers.capitals import readable
from townvoice.readers.language import is_garbled
from townvoice.readers.source import tidy
from townvoice.spans import true_runs

# Credits that Whisper learnt from subtitles. People do read out web addresses, so one alone is no evidence.
CREDITS = re.compile(
    r"(?:(?:sub(?:title)?s|captions?|transcri(?:bed|pt|ption)|translat(?:ed|ion))(?: \w+){0,2} by"
    r"(?: the)? (?:amara\.org community|castingwords|eso,? translated by\W*|openai|https?://\S+|www\.\S+)"
    r"|(?:for more(?: information)?|to learn more),? (?:please )?visit (?:us at )?www\.fema\.gov"
    r"|© ?(?:transcript emily beynon|bf-watch tv \d+))\.?",
    re.IGNORECASE,
)
WHOLE_SEGMENT = re.compile(
    r"\W*(?:thanks?(?: you)?(?: so much| very much)? for watching(?: and see you next time)?"
    r"|(?:please |don't forget to )(?:like,? (?:and )?)?subscribe(?: to (?:my|our|the) channel)?"
    r"|(?:https?://)?(?:www\.)?(?:openai|amara|otter|fema|mooji|beadaholique|zeoranger)(?:\.\w+)*)\W*",
    re.IGNORECASE,
)
# Over music, Whisper writes in Sinhala and in Canadian syllabics.
STRAY_SCRIPT = re.compile(r"[\W\u0250-\u02af\u0d80-\u0dff\u1400-\u167f]*")
# Marks of time that tools drop among the words. "(7:30)" may be somebody's aside, so it stays.
TIME_MARK = re.compile(
    r"\[\d+:\d\d(?::\d\d)?(?:[.,]\d+)?\]|[({]\d+:\d\d:\d\d(?:[.,]\d+)?[)}]|(?<=[a-z]) \d+:\d\d:\d\d(?=\])"
)
PAUSE_NOTE = re.compile(r"\[\d+\s+seconds?\s+pause\]", re.IGNORECASE)
# A PDF that sets its apostrophes in another font comes out with gaps beside them.
SPLIT_WORD = re.compile(
    r"(?<=\w)(?:’ | ’ ?)(?=(?i:t|s|m|d|ve|ll|re|clock|am)\b)|(?<=\bO)’ (?=[A-Z])|(?<=\by)’ (?=all)"
)
LINE_NOISE = re.compile(r"[#@~_][#@~_?]{3}")
ANSWERS = frozenset(("aye", "i", "yes", "yea", "no", "nay", "here", "present", "agreed"))
LONGEST_LOOP = 40  # words in the repeated phrase
LARGEST_COUNCIL = 60


def clean(segments: Iterable[Segment], *, keep_empty: bool = False) -> tuple[Segment, ...]:
    """Return the segments without a recogniser's loops and inventions, in readable case.

    Any that are left empty are dropped, unless `keep_empty` is set.
    """
    segments = list(segments)
    texts = [_spoken(text) for text in _without_pause_notes([segment.text for segment in segments])]
    texts = readable(_without_loops(segments, texts))
    kept, marked = [], False
    for at, (segment, text) in enumerate(zip(segments, texts, strict=True)):
        marked = marked or segment.marked
        if text == "you" and _stands_alone(segments, at):
            text = ""
        if text or keep_empty:
            kept.append(Segment(text, segment.start, segment.end, segment.speaker, marked, segment.labels))
            marked = False
    return tuple(kept)


def _without_pause_notes(texts: Sequence[str]) -> list[str]:
    """Take out notes such as `[6 SECOND PAUSE]`, which may run from the end of one cue into the next."""
    whole = "\n".join(text.replace("\n", " ") for text in texts)
    return PAUSE_NOTE.sub(lambda note: " " + "\n" * note[0].count("\n"), whole).split("\n")[: len(texts)]


def _spoken(text: str) -> str:
    """Return a segment's text without time marks, subtitle credits or noise, which may leave nothing."""
    if ":" in text and TIME_MARK.search(text):
        text = TIME_MARK.sub(" ", text).replace(" ]", "]")
    if "’ " in text or " ’" in text:
        text = SPLIT_WORD.sub("’", text)
    text = " ".join(text.split())
    if not (text.isascii() and text.isprintable()):
        text = " ".join(tidy(text).split())
    if LINE_NOISE.search(text) and is_garbled(text):
        return ""
    if " by " in text or "www." in text or "©" in text:
        text = " ".join(CREDITS.sub("", text).split())
    return "" if STRAY_SCRIPT.fullmatch(text) or (len(text) < 70 and WHOLE_SEGMENT.fullmatch(text)) else text


def _stands_alone(segments: Sequence[Segment], at: int) -> bool:
    """Return whether a segment has silence on both sides. Whisper often hears a lone "you" in silence."""
    own = segments[at]
    if own.start is None or own.end is None:
        return False
    before = segments[at - 1].end if at else None
    after = segments[at + 1].start if at + 1 < len(segments) else None
    return (before is None or own.start - before > 5) and (after is None or after - own.start > 2)


def _without_loops(segments: Sequence[Segment], texts: list[str]) -> list[str]:
    words = [text.split() for text in texts]
    voices = accumulate(
        segment.marked or (at > 0 and segment.speaker != segments[at - 1].speaker)
        for at, segment in enumerate(segments)
    )
    stream = list(chain.from_iterable(words))
    looped = set(_looped(stream, list(voices), list(map(len, words))))
    if not looped:
        return texts
    firsts = accumulate(map(len, words), initial=0)
    return [
        text
        if looped.isdisjoint(range(first, first + len(own)))
        else " ".join(word for at, word in enumerate(own, first) if at not in looped)
        for text, own, first in zip(texts, words, firsts, strict=False)
    ]


def _looped(stream: Sequence[str], voices: Sequence[int], lengths: Sequence[int]) -> Iterator[int]:
    """Yield the positions of words that repeat, in one voice, more often than people repeat themselves."""
    import numpy as np

    plain = {word: word.strip(punctuation).lower() for word in set(stream)}
    numbers = {word: number for number, word in enumerate(set(plain.values()))}
    codes = {word: numbers[bare] for word, bare in plain.items()}
    said = np.fromiter(map(codes.__getitem__, stream), np.int64, len(stream))
    said += np.repeat(np.array(voices, np.int64), lengths) * len(numbers)
    taken = np.zeros(len(stream), bool)
    for size in range(1, min(LONGEST_LOOP, len(stream) // 3) + 1):
        echoes = (said[size:] == said[:-size]) & ~taken[size:]
        firsts, lasts = true_runs(echoes).T
        enough = lasts - firsts >= size * (_loop_length(size) - 1)
        for first, last in zip(firsts[enough].tolist(), lasts[enough].tolist(), strict=True):
            phrase = [plain[word] for word in stream[first : first + size]]
            repeats = (last - first) // size
            taken[first : last + size] = True
            counted = all(word in ANSWERS or word.isdigit() for word in phrase)  # a vote or a phone number
            if not counted or repeats > LARGEST_COUNCIL:
                yield from range(first if phrase == ["you"] else first + size, first + size * (repeats + 1))


def _loop_length(size: int) -> int:
    """Return how often a phrase of `size` words must come in a row to be a loop, and not emphasis."""
    return 8 if size == 1 else 6 if size < 5 else 5 if size < 8 else 3
