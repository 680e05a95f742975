"""What the structure network reads about each piece of a meeting.

The columns and their order belong to the bundled network: after changing them, train it again.
"""

from collections.abc import Sequence

import numpy as np

from townvoice.encoder import WordScores
from townvoice.encoder.columns import POSITIONS
from townvoice.meeting import ITEM_TYPES, Segment
from townvoice.remarks.arrays import (
    Floats,
    Integers,
    group_means,
    probability,
    shifted,
    since,
    until,
    window_sums,
)
from townvoice.remarks.evidence import without_exceptions
from townvoice.remarks.pieces import Pieces
from townvoice.remarks.spans import CUES

EDGES = ("remark_start", "remark_end", "speaker_change", "sentence_start", "item_start")
BRIEF = (*EDGES, "name", "private", "discussed", "decided", "item_number")
# The encoder's other columns were taught only near a result or inside a remark, and mean nothing elsewhere.
EVERYWHERE = (*BRIEF, *ITEM_TYPES, "public", "hearing", "call", "period", "hearing_item")
CALLS = ("StaffCall", "MemberCall", "ReadingOut")
ANNOUNCEMENTS = ("HearingPhrase", "HearingClosed", "CommentPhrase", "PeriodClosed", "Applicant", "Procedure")
LEAST_NAME_ODDS = -4.0
PASSAGE = 500  # words
NEVER = 1e6  # words
SECONDS_PER_WORD = 0.38
ODDS_SCALE = 4.0


def piece_features(
    segments: Sequence[Segment], pieces: Pieces, scores: WordScores, lexical: Floats
) -> dict[str, Floats]:
    """Return groups of columns with a row for each piece. A group that the file cannot give is all zeros."""
    public = pieces.means(probability(scores["public"]))
    groups = {
        "encoder": encoder_columns(pieces, scores),
        "lexical": [np.clip(lexical, -10, 10) / ODDS_SCALE],
        "phrases": phrase_columns(pieces, scores, public),
        "names": name_columns(pieces, scores),
        "layout": layout_columns(pieces),
        "clock": clock_columns(pieces),
        "marks": mark_columns(pieces, public),
        "speakers": speaker_columns(pieces, speaker_numbers(segments)[pieces.segment], public),
    }
    return {name: np.column_stack(columns).astype(np.float32) for name, columns in groups.items()}


def encoder_columns(pieces: Pieces, scores: WordScores) -> list[Floats]:
    """The encoder's scores over the piece, at its first word, at their highest, and far around it."""
    firsts, odds = pieces.positions[:-1], np.clip(scores.table, -10, 10) / ODDS_SCALE
    columns = [
        pieces.means(odds[:, [POSITIONS[name] for name in EVERYWHERE]]),
        odds[firsts][:, [POSITIONS[name] for name in EDGES]],
        np.maximum.reduceat(odds[:, [POSITIONS[name] for name in BRIEF]], firsts),
    ]
    lasting = np.column_stack([scores[name] for name in ("public", "hearing_item", "comment")])
    mass = np.column_stack([pieces.lengths, pieces.means(probability(lasting)) * pieces.lengths[:, None]])
    for span in ((-3000, 0), (-400, 0), (0, 400), (0, 3000)):
        sums = window_sums(mass, firsts, *span)
        columns.append(sums[:, 1:] / (sums[:, :1] + 20))
    return columns


def phrase_columns(pieces: Pieces, scores: WordScores, public: Floats) -> list[Floats]:
    """Which phrases the piece holds, and how near the officials' announcements are on each side."""
    at, cues = pieces.first, without_exceptions(pieces.cues)
    holding = {
        name: np.searchsorted(at, cues.get(name, at[:0]), side="right") - 1 for name in (*CUES, *CALLS)
    }
    columns: list[Floats] = [np.isin(np.arange(len(at)), own).astype(float) for own in holding.values()]
    new_item = at[np.maximum.reduceat(scores["item_start"], pieces.positions[:-1]) > 0]
    item_began, item_ends = since(new_item, at + 1, NEVER), until(new_item, at + 1, NEVER)
    for name in ANNOUNCEMENTS:
        announced = at[holding[name][public[holding[name]] < 0.5]]
        back, ahead = since(announced, at + 1, NEVER), until(announced, at, NEVER)
        columns += [np.exp(-distance / reach) for distance in (back, ahead) for reach in (300, 4000)]
        columns += [1.0 * (back < np.minimum(item_began + 60, NEVER)), 1.0 * (ahead < item_ends)]
    return columns


def name_columns(pieces: Pieces, scores: WordScores) -> list[Floats]:
    """How familiar the names in the piece and just before it are. A member is named all through a meeting."""
    numbers: dict[str, int] = {}
    word = np.array([numbers.setdefault(each, len(numbers)) for each in pieces.words])
    position = np.arange(len(word))
    odds = scores["name"][np.interp(position, pieces.first, pieces.positions[:-1]).round().astype(int)]
    called = since(pieces.cues.get("MemberCall", position[:0]), position, NEVER) <= 3
    uses = np.bincount(word)
    is_name = (np.bincount(word, (odds > LEAST_NAME_ODDS) | called) > 0.3 * uses)[word]
    passages = np.bincount(np.unique(position // PASSAGE * len(uses) + word) % len(uses))[word]
    titled = (np.bincount(word, called) / (uses + 1))[word]
    traits = np.column_stack([passages <= 2, np.log(passages) / 2, 2 * titled]) * is_name[:, None]
    in_piece = np.maximum.reduceat(traits, pieces.first)
    return [in_piece, np.minimum(window_sums(in_piece, pieces.first, -25, 0), 2)]


def layout_columns(pieces: Pieces) -> list[Floats]:
    """The piece's length, whether it begins a sentence, and how near it is to the meeting's ends."""
    at = pieces.first
    punctuated = window_sums(pieces.sentence, at, -150, 150) > 1
    from_ends = np.column_stack([at, len(pieces.words) - at])
    return [np.log(pieces.sizes) - 2, 1.0 * pieces.sentence, 1.0 * punctuated, np.exp(-from_ends / 30)]


def clock_columns(pieces: Pieces) -> list[Floats]:
    """The silence before and after the piece: as the file shows it, and as the pace of its words implies."""
    lull = pieces.time - shifted(pieces.time + SECONDS_PER_WORD * pieces.sizes, -1)
    silences = np.column_stack([pieces.pause, shifted(pieces.pause, 1), lull, shifted(lull, 1)])
    return [np.log1p(np.clip(np.nan_to_num(silences), 0, 60))]


def mark_columns(pieces: Pieces, public: Floats) -> list[Floats]:
    """Where the file marks a change of speaker, and what the stretch between two marks is like."""
    at, stretch = pieces.first, np.cumsum(pieces.marked, dtype=np.int64)
    has_marks = window_sums(pieces.marked, at, -1500, 1500) > 1
    columns: list[Floats] = [
        np.ones(len(at)),
        1.0 * pieces.marked,
        shifted(pieces.marked, 1, 0),
        np.log1p(np.minimum(np.bincount(stretch, pieces.sizes), 2000))[stretch] / 2 - 2,
        2 * group_means(public, stretch, pieces.sizes)[stretch] - 1,
    ]
    return [column * has_marks for column in columns]


def speaker_numbers(segments: Sequence[Segment]) -> Integers:
    """Number each segment's speaker from 1, in order of appearance. A segment with no speaker has 0."""
    numbers: dict[str | None, int] = {None: 0}
    return np.array([numbers.setdefault(segment.speaker, len(numbers)) for segment in segments])


def speaker_columns(pieces: Pieces, speaker: Integers, public: Floats) -> list[Floats]:
    """What the piece's speaker does in the whole meeting, if the file has speakers who recur."""
    at, sizes = pieces.first, pieces.sizes
    turns = np.bincount(speaker, np.diff(speaker, prepend=-1) != 0)
    centre = group_means(at, speaker, sizes)
    spread = np.sqrt(group_means((at - centre[speaker]) ** 2, speaker, sizes))
    traits: list[Floats] = [np.ones(len(turns)), np.log1p(turns) - 1.5, np.log1p(spread) / 2 - 3]
    traits.append(2 * group_means(public, speaker, sizes) - 1)
    known = (speaker > 0) & (2 < speaker.max() < 0.9 * turns.sum())
    # Around an interruption, the same voice is heard on both sides of another.
    run = np.cumsum(np.diff(speaker, prepend=-1) != 0, dtype=np.int64) - 1
    voice = speaker[np.searchsorted(run, np.arange(run[-1] + 1))]
    resumes = [1.0 * (shifted(voice, by) == shifted(voice, by + 2))[run] for by in (-2, -1, 0)]
    return [column * known for column in (*(trait[speaker] for trait in traits), *resumes)]
