"""Timed words and who talks when, to sentences that each have one speaker."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from townvoice.meeting import Segment
from townvoice.sentences import ends_sentence
from townvoice.spans import TimeSpan, overlap
from townvoice.speech.voices import Talk
from townvoice.speech.whisper import Word

# Whisper sets a change of speaker like dialogue in a novel.
STRAY = re.compile(r'^\s*"?\.\.\.|"')
PAUSE = 0.8  # seconds between words that end a segment
LONGEST = 12.0  # seconds, after which a comma ends one too, and after twice which anything does
SNAP = 0.4  # seconds by which the edge of a segment may move to the edge of speech
SHORTEST_RUN = 4  # words; fewer inside another's sentence are a slip of the timing


def make_segments(words: Sequence[Word], talks: Sequence[Talk], *, named: bool) -> list[Segment]:
    """Return the words as sentences of one speaker each.

    `named` says whether the talks' numbers identify people, or only mark the changes between them.
    """
    reach = list(accumulate((talk.end for talk in talks), max))
    labels: dict[int, str] = {}
    segments: list[Segment] = []
    previous = None
    for sentence in _sentences(words):
        nearby = _near(talks, reach, sentence[0].start, sentence[-1].end)
        voted = zip(sentence, _speakers(sentence, nearby), strict=True)
        for speaker, run in groupby(voted, key=lambda pair: pair[1]):
            said = [word for word, _ in run]
            if not (text := STRAY.sub("", "".join(word.text for word in said)).strip()):
                continue
            start, end = _edges(said, [talk for talk in nearby if talk.speaker == speaker])
            if segments and (last := segments[-1].end or 0.0) > start - SNAP * (speaker == previous):
                start, end = last, max(end, last)
            label = labels.setdefault(speaker, f"SPEAKER_{len(labels):02}") if named else None
            marked = not named and speaker != previous
            segments.append(Segment(text, round(start, 2), round(end, 2), label, marked))
            previous = speaker
    return segments


def _edges(words: Sequence[Word], talks: Sequence[Talk]) -> TimeSpan:
    """Return when some words start and end, trusting the segmenter's edges over Whisper's attention."""
    start, end = words[0].start, words[-1].end
    if own := [talk for talk in talks if overlap((start, end), talk[:2]) > 0]:
        start = own[0].start if own[0].start > start - SNAP else start
        end = own[-1].end if own[-1].end < end + SNAP else end
    return start, end


def _sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    first = 0
    for at, word in enumerate(words):
        seconds = word.end - words[first].start
        if (
            at + 1 == len(words)
            or ends_sentence(word.text)
            or words[at + 1].start - word.end > PAUSE
            or seconds > (LONGEST if word.text.endswith((",", ";", "、")) else 2 * LONGEST)
        ):
            yield words[first : at + 1]
            first = at + 1


def _near(talks: Sequence[Talk], reach: list[float], start: float, end: float) -> Sequence[Talk]:
    """Return the talks that may overlap a span, and one more on each side, so that there is always one."""
    return talks[max(0, bisect_left(reach, start) - 1) : bisect_right(talks, end, key=lambda t: t.start) + 1]


def _speakers(sentence: Sequence[Word], talks: Sequence[Talk]) -> list[int]:
    """Return each word's speaker. Where two talk at once, it is the one who has most of the sentence."""
    whole = (sentence[0].start, sentence[-1].end)
    share: Counter[int] = Counter()
    for talk in talks:
        share[talk.speaker] += round(1000 * max(0.0, overlap(whole, talk[:2])))

    def fit(word: Word, talk: Talk) -> tuple[float, int]:
        moment = max((word.start + word.end) / 2, word.end - 0.2)
        return overlap((moment, moment), talk[:2]), share[talk.speaker]

    speakers = [max(talks, key=lambda talk: fit(word, talk)).speaker for word in sentence]
    runs = [(speaker, len(list(run))) for speaker, run in groupby(speakers)]
    current = next((s for s, count in runs if count >= SHORTEST_RUN), Counter(speakers).most_common(1)[0][0])
    smoothed: list[int] = []
    for speaker, count in runs:
        current = speaker if count >= SHORTEST_RUN else current
        smoothed += [current] * count
    return smoothed
