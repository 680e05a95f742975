"""What the judges read about a vote: its cues, its place in the item, and what procedure makes of it."""

from collections import Counter
from collections.abc import Sequence
from math import log1p, nan

from townvoice.agenda.model import Features
from townvoice.agenda.motions import PURPOSE, PURPOSES
from townvoice.agenda.procedure import IF_CARRIED, Reading
from townvoice.agenda.talk import Talk, phrase
from townvoice.agenda.votes import CUES, Vote
from townvoice.meeting import ITEM_TYPES, Item, Outcome

OUTCOMES: tuple[Outcome, ...] = ("approved", "denied", "postponed")
APPEAL = phrase(r"appeals?|appellants?")
NEIGHBOURS = 30  # votes on each side with which one is compared
DEBATE = 400  # words before a result in which the motion was probably made
LEAD_UP = 60  # words before a result that may say what it is on


def mentions_of_appeal(talk: Talk, item: Item) -> int:
    """Count the words in an item's opening that show it to be an appeal, where yes and no change places."""
    return len(talk.official(item.words[:150]).find(APPEAL))


def item_features(talk: Talk, item: Item) -> Features:
    """Describe the item in which votes are taken."""
    features: Features = {f"type {each}": item.type == each for each in ITEM_TYPES}
    features |= {f"sounds like {each}": talk.mean(each, item.words) for each in ITEM_TYPES}
    return features | {"item length": log1p(len(item.words))}


def vote_features(
    talk: Talk, item: Item, votes: Sequence[Vote], readings: Sequence[Reading], at: int
) -> Features:
    """Describe one of an item's votes, for the judge of whether it is the item's decision."""
    vote, reading = votes[at], readings[at]
    earlier, later = range(max(at - NEIGHBOURS, 0), at), range(at + 1, min(at + NEIGHBOURS, len(votes)))
    features: Features = {
        kind: len(vote.cues.get(kind, ())) for kind in (*CUES, "roll", "announced", "motion")
    }
    features |= {
        f"on a motion to {each}": bool(reading.motion and reading.motion.purpose == each) for each in PURPOSES
    }
    heard = talk.highest("decided", range(vote.words.start, vote.words.stop + 5))
    rivals = [talk.highest("decided", votes[other].words) for other in (*earlier, *later)]
    return features | {
        "kinds of cue": len(vote.cues),
        "is over": vote.is_over,
        "settles": reading.outcome != "none",
        "ruled": reading.ruled,
        "motion carried over": reading.carried_over,
        "words since motion": _words_since_motion(vote, reading),
        "vote length": len(vote.words),
        "words left": log1p(item.words.stop - vote.words.stop),
        "words before": log1p(vote.words.start - item.words.start),
        "share before": (vote.words.stop - item.words.start) / len(item.words),
        "later candidates": len(later),
        "later votes": sum(votes[other].is_over for other in later),
        "later votes that settle": sum(
            votes[other].is_over and readings[other].outcome != "none" for other in later
        ),
        "earlier votes that settle": sum(
            votes[other].is_over and readings[other].outcome != "none" for other in earlier
        ),
        "words to next": log1p(votes[at + 1].words.start - vote.words.start) if later else nan,
        "sounds decided": heard,
        "lead in sounding decided": heard - max(rivals, default=-9),
        "item starts after": talk.highest("item_start", range(vote.words.stop, vote.words.stop + 40)),
        "procedure around": talk.mean("procedure", vote.words),
    }


def _words_since_motion(vote: Vote, reading: Reading) -> float:
    return log1p(abs(vote.result.start - reading.motion.words.start)) if reading.motion else nan


def outcome_features(talk: Talk, item: Item, vote: Vote, reading: Reading) -> dict[Outcome, Features]:
    """Describe the case for each outcome of a vote.

    One judge weighs all three by the same features, so the many postponements teach it about denials too.
    """
    lead_up = talk.official(range(max(vote.result.start - LEAD_UP, item.words.start), vote.result.stop + 12))
    named = Counter(IF_CARRIED.get(str(match.lastgroup)) for match in lead_up.matches(PURPOSE))
    debate = talk.official(item.words[: vote.result.stop - item.words.start][-DEBATE:])
    debated = Counter(IF_CARRIED.get(str(match.lastgroup)) for match in debate.matches(PURPOSE))
    places = {"result": range(vote.result.start - 3, vote.result.stop + 3), "vote": vote.words}
    places["motion"] = (
        range(reading.motion.words.start, reading.motion.words.stop + 8) if reading.motion else range(0)
    )
    places["debate"] = range(max(vote.result.start - DEBATE, item.words.start), vote.result.stop)
    heard = {place: {each: talk.mean(each, words) for each in OUTCOMES} for place, words in places.items()}
    shared: Features = {
        "ruled": reading.ruled,
        "failed": reading.failed,
        "settles": reading.outcome != "none",
        "motion carried over": reading.carried_over,
        "words since motion": _words_since_motion(vote, reading),
        "appeal": mentions_of_appeal(talk, item),
        "is over": vote.is_over,
    }
    described = {}
    for outcome in OUTCOMES:
        others = [each for each in OUTCOMES if each != outcome]
        described[outcome] = shared | {
            "by procedure": 0.5 if reading.outcome == "none" else reading.outcome == outcome,
            "is approval": outcome == "approved",
            "lead in mentions": named[outcome] - max(named[each] for each in others),
            "lead in mentions in the debate": debated[outcome] - max(debated[each] for each in others),
        }
        for place, odds in heard.items():
            described[outcome][f"lead in the {place}"] = odds[outcome] - max(odds[each] for each in others)
    return described
