"""Which of an item's votes is its decision, what that decision is, and its count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log1p, nan

from townvoice.agenda.counts import Count, counts_of, roll_call, usual_size
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.motions import PURPOSE, PURPOSES
from townvoice.agenda.talk import Talk, phrase
from townvoice.agenda.votes import CUES, Vote, votes_in
from townvoice.meeting import ITEM_TYPES, Item, Outcome

OUTCOMES: tuple[Outcome, ...] = ("approved", "denied", "postponed")
LEAST_DECISION = 0.6  # the chance that an outcome is right, below which none is claimed
LEAST_COUNT = 0.8
CLEAR_VOTE = 0.75  # the chance that a vote decided the item, above which a doubtful outcome is "unclear"
LONGEST_EVIDENCE = 40  # words
APPEAL = phrase(r"appeals?|appellants?")


@dataclass(frozen=True)
class Candidate:
    """A vote that may be an item's decision, with what the judges read about it and about its count."""

    vote: Vote
    features: Features
    count: Count | None


def candidates(talk: Talk, items: Sequence[Item]) -> list[list[Candidate]]:
    """Return the votes of each item, described for the judges."""
    votes = [votes_in(talk, item.words) for item in items]
    counts = [
        [counts_of(talk, vote, item.words) for vote in own] for item, own in zip(items, votes, strict=True)
    ]
    given = [count for own in counts for stated, called in own if (count := stated or called)]
    size, votes_of_size = usual_size(given)
    found = []
    for item, own, own_counts in zip(items, votes, counts, strict=True):
        about_item = _item_features(talk, item)
        found.append([])
        for at, (vote, (stated, called)) in enumerate(zip(own, own_counts, strict=True)):
            features = about_item | _vote_features(talk, item, own, at) | _motion_features(talk, vote)
            features |= _count_features(talk, vote, stated, called, size) | {
                "votes of usual size": votes_of_size
            }
            found[-1].append(Candidate(vote, features, stated or called))
    return found


def _item_features(talk: Talk, item: Item) -> Features:
    features: Features = {f"type {each}": item.type == each for each in ITEM_TYPES}
    features |= {f"sounds like {each}": talk.mean(each, item.words) for each in ITEM_TYPES}
    return features | {
        "item length": log1p(len(item.words)),
        "appeal": len(talk.official(item.words[:150]).find(APPEAL)),
    }


def _vote_features(talk: Talk, item: Item, votes: Sequence[Vote], at: int) -> Features:
    vote, later, earlier = votes[at], votes[at + 1 : at + 30], votes[max(at - 30, 0) : at]
    features: Features = {
        kind: len(vote.cues.get(kind, ())) for kind in (*CUES, "roll", "announced", "motion")
    }
    heard = talk.highest("decided", range(vote.words.start, vote.words.stop + 5))
    around = range(vote.result.start - 4, vote.result.stop + 4)
    features |= {f"sounds {outcome}": talk.mean(outcome, around) for outcome in OUTCOMES}
    rivals = [talk.highest("decided", other.words) for other in (*earlier, *later)]
    return features | {
        "kinds of cue": len(vote.cues),
        "vote length": len(vote.words),
        "words left": log1p(item.words.stop - vote.words.stop),
        "words before": log1p(vote.words.start - item.words.start),
        "share before": (vote.words.stop - item.words.start) / len(item.words),
        "later votes": len(later),
        "later counted votes": sum(other.is_counted and len(other.cues) > 1 for other in later),
        "later results": sum("carried" in other.cues or "failed" in other.cues for other in later),
        "earlier counted votes": sum(other.is_counted and len(other.cues) > 1 for other in earlier),
        "words to next vote": log1p(later[0].words.start - vote.words.start) if later else nan,
        "sounds decided": heard,
        "lead in sounding decided": heard - max(rivals, default=-9),
        "item starts after": talk.highest("item_start", range(vote.words.stop, vote.words.stop + 40)),
        "procedure around": talk.mean("procedure", vote.words),
    }


def _motion_features(talk: Talk, vote: Vote) -> Features:
    moved = Counter(motion.purpose for motion in vote.motions)
    last = vote.motions[-1] if vote.motions else None
    nearby = talk.official(range(vote.words.start - 30, vote.result.stop + 3))
    named = Counter(match.lastgroup for match in nearby.matches(PURPOSE))
    features: Features = {
        "words since motion": log1p(abs(vote.result.start - last.words.start)) if last else nan
    }
    for purpose in PURPOSES:
        features[f"last moved to {purpose}"] = bool(last and last.purpose == purpose)
        features[f"share moved to {purpose}"] = moved[purpose] / (len(vote.motions) or 1)
        features[f"nearby {purpose}"] = named[purpose]
    for outcome in OUTCOMES:
        features[f"motion sounds {outcome}"] = talk.mean(outcome, last.words) if last else nan
    return features


def _count_features(
    talk: Talk, vote: Vote, stated: Count | None, called: Count | None, size: int
) -> Features:
    count = stated or called
    if not count:
        return {}
    answers = roll_call(talk, vote)
    names = [name for name, _ in answers]
    return {
        "count form": count.form,
        "share of noes": count.no / max(count.yes + count.no, 1),
        "voters": count.yes + count.no,
        "voters beyond usual": count.yes + count.no - size,
        "roll agrees": (stated.yes, stated.no) == (called.yes, called.no) if stated and called else nan,
        "noes in roll": called.no if called else nan,
        "answers with no name": sum(name in ("yes", "aye", "no", "nay") for name in names),
        "names repeated": len(names) - len(set(names)),
        "count to result": count.words.start - vote.result.start,
    }


def decided(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items with their outcomes, counts and evidence. A doubtful outcome is left out."""
    by_item = candidates(talk, items)
    rows = [candidate.features for own in by_item for candidate in own]
    chances = {name: iter(model.judges[name].chances(rows)) for name in ("decides", "count", *OUTCOMES)}
    return [
        _decided(talk, item, [(each, {name: next(rest) for name, rest in chances.items()}) for each in own])
        for item, own in zip(items, by_item, strict=True)
    ]


def _decided(talk: Talk, item: Item, judged: Sequence[tuple[Candidate, dict[str, float]]]) -> Item:
    if not judged:
        return item
    best, chance = max(judged, key=lambda each: each[1]["decides"])
    outcome = max(OUTCOMES, key=chance.__getitem__)
    sure = chance["decides"] * chance[outcome] / sum(chance[each] for each in OUTCOMES)
    if sure < LEAST_DECISION:
        if chance["decides"] < CLEAR_VOTE:
            return item
        outcome = "unclear"
    count = best.count if chance["count"] >= LEAST_COUNT else None
    evidence = _evidence(talk, best, count, item.words)
    return replace(
        item,
        outcome=outcome,
        decided=talk.time_of(best.vote.result.start),
        yes=count.yes if count else None,
        no=count.no if count else None,
        evidence=talk.quote(evidence),
        evidence_words=evidence,
    )


def _evidence(talk: Talk, candidate: Candidate, count: Count | None, item: range) -> range:
    """Return the sentence that announces the result, with the count if it is near, or else the vote's end."""
    vote = candidate.vote
    parts = [
        vote.result if vote.cues.keys() & {"carried", "failed", "denied", "put_off"} else vote.words[-25:]
    ]
    if count and count.form >= 0:
        parts.append(count.words)
    first, last = min(part.start for part in parts), max(part.stop for part in parts) - 1
    spare = max(LONGEST_EVIDENCE - (last - first), 0) // 2
    start = max(talk.sentence_at(first).start, first - spare, item.start)
    return range(start, max(min(talk.sentence_at(last).stop, last + spare, item.stop), last + 1))
