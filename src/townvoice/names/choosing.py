"""Which of the names said around a remark is its speaker's.

Each name is scored twice: alone, by where and how it is said, and then beside the other names' first scores.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from townvoice.names.mentions import Mention, agreement
from townvoice.names.transcript import Transcript
from townvoice.scorer import Evidence

BEFORE, AFTER = 120, 25  # words around a remark in which its speaker may be named
MOST_CANDIDATES = 14  # for one remark
ALIKE = 0.6  # the likeness at which two mentions are taken for one person
FAR = 2000  # words
PLACES = ("call", "speech", "thanks")


@dataclass(frozen=True, slots=True)
class Candidate:
    remark: int  # position among the meeting's remarks
    mention: Mention
    place: str  # one of PLACES: before the remark, in it, or after it


def find_candidates(mentions: Sequence[Mention], remarks: Sequence[range]) -> list[list[Candidate]]:
    """Return, for each remark, the mentions near enough to be its speaker's name, in order."""
    starts, found = [mention.words.start for mention in mentions], []
    for number, remark in enumerate(remarks):
        near = mentions[bisect_left(starts, remark.start - BEFORE) : bisect_left(starts, remark.stop + AFTER)]
        nearest = sorted(near, key=lambda mention: abs(mention.words.start - remark.start))[:MOST_CANDIDATES]
        found.append(
            [Candidate(number, mention, _place(mention, remark)) for mention in near if mention in nearest]
        )
    return found


def _place(mention: Mention, remark: range) -> str:
    start = mention.words.start
    return "call" if start < remark.start else "speech" if start < remark.stop else "thanks"


def evidence_alone(
    transcript: Transcript,
    tagged: NDArray[np.float64],
    remarks: Sequence[range],
    candidates: Sequence[Sequence[Candidate]],
) -> Evidence:
    """Describe every candidate of every remark, in order. `tagged` is the tagger's chance for each word."""
    every = [(one, rivals) for rivals in candidates for one in rivals]
    rows = [
        _position(one, rivals, remarks) | _wording(transcript, tagged, one.mention.words)
        for one, rivals in every
    ]
    return Evidence.from_rows([_cues(transcript, one, remarks[one.remark]) for one, _ in every], rows)


def _position(one: Candidate, rivals: Sequence[Candidate], remarks: Sequence[range]) -> dict[str, float]:
    own, at = remarks[one.remark], one.mention.words.start
    last_end = remarks[one.remark - 1].stop if one.remark else own.start - FAR
    next_start = remarks[one.remark + 1].start if one.remark + 1 < len(remarks) else own.stop + FAR
    between = sorted((at, own.start))
    others = [
        (other, agreement(one.mention.keys, other.mention.keys).best) for other in rivals if other is not one
    ]
    return {
        "after start": at - own.start,
        "after end": at - own.stop,
        "after last remark": at - last_end,
        "after next start": at - next_start,
        "gap before remark": own.start - last_end,
        "names nearer the start": sum(
            between[0] <= other.mention.words.start < between[1] for other, _ in others
        ),
        "names earlier in call": sum(last_end <= other.mention.words.start < at for other, _ in others),
    } | {
        f"likeness in {place}": max((alike for other, alike in others if other.place == place), default=-1)
        for place in PLACES
    }


def _wording(transcript: Transcript, tagged: NDArray[np.float64], words: range) -> dict[str, float]:
    first, last = transcript.words[words[0]].traits, transcript.words[words[-1]].traits
    before, after = max(words.start - 1, 0), min(words.stop, len(tagged) - 1)
    chances, scores = tagged[words.start : words.stop].tolist(), transcript.scores
    odds = scores["name"][words.start : words.stop].tolist()
    return {
        "words": len(words),
        "tagged at most": max(chances),
        "tagged at least": min(chances),
        "tagged before": tagged[before],
        "tagged after": tagged[after],
        "encoder at most": max(odds),
        "encoder at least": min(odds),
        "encoder public": scores["public"][words.start],
        "encoder call": scores["call"][words.start],
        "first given": first.given,
        "first everyday": first.everyday,
        "first letters": first.letters,
        "last surname": last.surname,
        "last given": last.given,
        "last everyday": last.everyday,
        "last letters": last.letters,
        "capitals": first.capital + last.capital,
        "contracted": last.contracted,
        "pause before": transcript.words[before].traits.pause,
        "pause after": last.pause,
    }


def _cues(transcript: Transcript, one: Candidate, remark: range) -> list[str]:
    words, cue = one.mention.words, transcript.cue_at
    before = [cue(words.start - step) for step in (1, 2, 3, 4)]
    after = [cue(words.stop + step) for step in (0, 1, 2, 3)]
    near = [f"-1 {before[0]}", f"-2 {before[1]} {before[0]}", f"+1 {after[0]}", f"+2 {after[0]} {after[1]}"]
    loose = [*(f"before {word}" for word in before[1:]), *(f"after {word}" for word in after[1:])]
    # What the chair says between the call and the speech, such as "not here" or "anyone else".
    since = [f"since {word}" for word in transcript.cues[words.stop : min(remark.start, words.stop + 30)]]
    return list(dict.fromkeys([*near, *(f"{one.place} {each}" for each in near + loose), *since]))


def evidence_together(
    alone: Evidence, chances: NDArray[np.float64], candidates: Sequence[Sequence[Candidate]]
) -> Evidence:
    """Add the first scores of each candidate's supporters and rivals, and of the neighbouring remarks."""
    remaining = iter(chances.tolist())
    scored = [[(one, next(remaining)) for one in rivals] for rivals in candidates]
    rows = []
    for number, rivals in enumerate(scored):
        neighbours = {"last": scored[max(number - 1, 0) : number], "next": scored[number + 1 : number + 2]}
        leaders = {
            side: max(ranked[0], key=lambda pair: pair[1]) if ranked and ranked[0] else None
            for side, ranked in neighbours.items()
        }
        for one, chance in rivals:
            row = {"first score": chance} | _against(one, [pair for pair in rivals if pair[0] is not one])
            for side, leader in leaders.items():
                is_theirs = leader and agreement(one.mention.keys, leader[0].mention.keys).best >= ALIKE
                row[f"{side} speaker's"] = leader[1] if leader and is_theirs else 0
            rows.append(row)
    return Evidence(alone.cues, {**alone.measures, **Evidence.from_rows([], rows).measures})


def _against(one: Candidate, others: Sequence[tuple[Candidate, float]]) -> dict[str, float]:
    judged = [(chance, *agreement(one.mention.keys, other.mention.keys), other) for other, chance in others]
    _, best, worst, strongest = max(judged, key=lambda row: row[0], default=(0, -1, -1, one))
    return {
        "best supporter": max((chance for chance, _, worst, _ in judged if worst >= ALIKE), default=0),
        "best respelling": max(
            (chance for chance, best, worst, _ in judged if worst < ALIKE <= best), default=0
        ),
        "best rival": max((chance for chance, best, _, _ in judged if best < ALIKE), default=0),
        "strongest other's best match": best,
        "strongest other's worst match": worst,
        "strongest other's words": len(strongest.mention.keys),
        "strongest other's place": PLACES.index(strongest.place),
    }
