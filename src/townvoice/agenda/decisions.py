"""Which of an item's votes is its decision, what that decision is, and its count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from townvoice.agenda.counts import ROLL_CALL, Count, count_features, count_of
from townvoice.agenda.cutting import StartChances
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.procedure import Reading, readings
from townvoice.agenda.talk import Talk
from townvoice.agenda.vote_features import OUTCOMES, item_features, outcome_features, vote_features
from townvoice.agenda.votes import Vote, votes_in
from townvoice.meeting import Item, Outcome

LEAST_DECISION = 0.4  # the chance that a vote decided this very item, below which nothing is claimed
LEAST_OUTCOME = 0.65  # the chance that the vote is rightly understood, below which it is "unclear"
MOST_DOUBT = 0.15  # the chance of a denial or postponement, above which nothing is called approved
PLAIN = 0.8  # how far a result that is plainly said outweighs the judge
LEAST_COUNT, LEAST_ROLL_CALL = 0.8, 0.92  # captions often drop one answer of a roll call
CLEAR_VOTE = 0.6  # the chance that a vote decided the item, above which a doubtful outcome is "unclear"
LONGEST_EVIDENCE = 40  # words, unless the motion is quoted
NEAR_MOTION = 70  # words


@dataclass(frozen=True)
class Candidate:
    """A vote that may be an item's decision, with what each judge reads about it."""

    vote: Vote
    count: Count | None
    reading: Reading
    about_vote: Features
    about_outcomes: dict[Outcome, Features]
    about_count: Features


def candidates(talk: Talk, items: Sequence[Item]) -> list[list[Candidate]]:
    """Return the votes of each item, described for the judges."""
    votes = [votes_in(talk, item.words) for item in items]
    counts = [
        [count_of(talk, vote, item.words) for vote in own] for item, own in zip(items, votes, strict=True)
    ]
    all_counts = [count for own in counts for count in own if count]
    found = []
    for item, own, own_counts in zip(items, votes, counts, strict=True):
        about_item, read = item_features(talk, item), list(readings(own, own_counts))
        found.append(
            [
                Candidate(
                    vote,
                    count,
                    read[at],
                    about_item | vote_features(talk, item, own, read, at),
                    outcome_features(talk, item, vote, read[at]),
                    count_features(talk, vote, count, all_counts) if count else {},
                )
                for at, (vote, count) in enumerate(zip(own, own_counts, strict=True))
                if not read[at].procedural
            ]
        )
    return found


def decided(talk: Talk, items: Sequence[Item], starts: StartChances, model: RecapModel) -> list[Item]:
    """Return the items with their outcomes, counts and evidence.

    A doubtful outcome is left out, and so is a vote that may well belong to an item that was not found.
    """
    # A vote at the end of a general comment period belongs to an item that was missed.
    by_item = [
        [] if item.type == "comment" and any(talk.public[item.words.start : item.words.stop]) else own
        for item, own in zip(items, candidates(talk, items), strict=True)
    ]
    chances = iter(model.judges["decides"].chances([each.about_vote for own in by_item for each in own]))
    found = []
    for item, own in zip(items, by_item, strict=True):
        chance, at = max(((next(chances), at) for at in range(len(own))), default=(0, 0))
        if own:
            chance *= starts.of_same_item(item.words, own[at].vote.result.start, len(talk))
        found.append(_decided(talk, item, own[at], chance, model) if chance >= LEAST_DECISION else item)
    return found


def _decided(talk: Talk, item: Item, best: Candidate, decides: float, model: RecapModel) -> Item:
    chances = model.judges["outcome"].chances([best.about_outcomes[outcome] for outcome in OUTCOMES])
    chances /= max(chances.sum(), 1)
    if best.reading.is_plain:
        chances = (1 - PLAIN) * chances + PLAIN * np.array(
            [each == best.reading.outcome for each in OUTCOMES]
        )
    outcome = OUTCOMES[chances.argmax()]
    # To report a defeated proposal as approved is the worst mistake here.
    doubtful = outcome == "approved" and (best.reading.rules_out_approval or chances[1:].sum() > MOST_DOUBT)
    if doubtful or chances.max() < LEAST_OUTCOME:
        if decides < CLEAR_VOTE or not best.vote.is_over or item.type not in ("business", "consent"):
            return item
        outcome = "unclear"
    least = LEAST_ROLL_CALL if best.count and best.count.form == ROLL_CALL else LEAST_COUNT
    count = best.count if model.judges["count"].chances([best.about_count])[0] >= least else None
    evidence = _evidence(talk, best, count, item.words)
    return replace(
        item,
        type=item.type if item.type == "consent" else "business",
        outcome=outcome,
        decided=talk.time_of(best.vote.result.start),
        yes=count.yes if count else None,
        no=count.no if count else None,
        evidence=talk.quote(evidence),
        evidence_words=evidence,
    )


def _evidence(talk: Talk, candidate: Candidate, count: Count | None, item: range) -> range:
    """Return the sentence that announces the result, or else the vote's end, with the count if it is near.

    "The motion carries" does not show a denial or a postponement, so such a motion is quoted too.
    """
    vote = candidate.vote
    parts = [
        vote.result if vote.cues.keys() & {"carried", "failed", "denied", "put_off"} else vote.words[-25:]
    ]
    if count and count.form != ROLL_CALL:
        parts.append(count.words)
    motion = candidate.reading.motion
    if motion and motion.purpose in ("deny", "postpone") and parts[0].stop - motion.words.start < NEAR_MOTION:
        parts.append(motion.words)
    first, last = min(part.start for part in parts), max(part.stop for part in parts) - 1
    spare = max(LONGEST_EVIDENCE - (last - first), 12) // 2
    start = max(talk.sentence_at(first).start, first - spare, item.start)
    return range(start, max(min(talk.sentence_at(last).stop, last + spare), last + 1))
