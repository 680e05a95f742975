"""The sentence of a remark that best shows the speaker's side."""

from dataclasses import replace

from townvoice.agenda.asking import asks_in
from townvoice.agenda.talk import Passage, Talk
from townvoice.meeting import Remark, Stance

SIDES: tuple[Stance, ...] = ("for", "against", "mixed")
# What each kind of phrase adds to the worth of a sentence as evidence, in log odds.
EVIDENCE = {"direct": 7, "indirect": 5, "aside": 0, "tone": 0.7}


def with_side(talk: Talk, remark: Remark, side: Stance) -> Remark:
    """Return the remark on that side, with the sentence of it that best shows the side."""
    if side not in SIDES:
        return replace(remark, stance=side, stance_evidence=None, stance_words=None)
    asks = asks_in(Passage(talk, talk.spoken_in(remark)))

    def merit(sentence: range) -> float:
        own = [ask for ask in asks if ask.words[-1] in sentence]
        said = sum(EVIDENCE[ask.kind] * (1 if side in (ask.side, "mixed") else -1) for ask in own)
        heard = talk.mean("point", sentence) + talk.mean(side, sentence)
        return min(said, 8) + heard - 3 * (len(sentence) < 5)

    turns = (range(*talk.turn_starts[turn : turn + 2]) for turn in remark.turns)
    best = max((sentence for turn in turns for sentence in talk.sentences_in(turn)), key=merit)
    return replace(remark, stance=side, stance_evidence=talk.quote(best), stance_words=best)
