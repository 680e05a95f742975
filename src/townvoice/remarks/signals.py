"""The two bundled signals: who speaks for the public, and which section each turn is in.

They stand in for the paper's RoBERTa and GPT-4. Regressions score each turn's words, trees read those scores
over its neighbours and its speaker's other turns, and a chain follows the sections.
"""

from dataclasses import dataclass

import numpy as np

from townvoice.remarks.arrays import Floats, group_means, log_odds, probability, shifted, window_sums
from townvoice.remarks.evidence import Evidence
from townvoice.remarks.spans import CUES
from townvoice.trees import Forest

QUESTIONS = ("public", "chairs", "calls", "opens comments", "opens a hearing", "closes", "hearing")
GENAI_COLUMNS = 4  # that `chain_features` gains from an LLM's sections
LENGTHS = np.array([0, 2, 4, 8, 16, 32, 64])  # distinct stems; each step up has a weight of its own


def cue_table(evidence: Evidence) -> Floats:
    return np.column_stack([evidence.cues.get(name, 0 * evidence.variety) for name in CUES])


def shape(evidence: Evidence) -> Floats:
    """The regressions' columns besides the stems."""
    return np.column_stack([evidence.variety[:, None] >= LENGTHS, cue_table(evidence)])


def wording_scores(evidence: Evidence, weights: Floats) -> Floats:
    """Log odds: a row for each turn, a column for each question."""
    columns = shape(evidence)
    scores = columns @ weights[-columns.shape[1] :]
    np.add.at(scores, evidence.stem_turn, weights[evidence.stem] * evidence.stem_values[:, None])
    return np.asarray(scores)


def speaker_traits(evidence: Evidence, chances: Floats, crowd: Floats) -> Floats:
    """For each turn, what its speaker does in the rest of the meeting."""
    who, size = evidence.speaker, evidence.variety + 1
    at = np.arange(len(who))
    count, total = np.bincount(who), np.bincount(who, size)
    centre = group_means(at, who, size)
    strongest = np.zeros(len(count))
    np.maximum.at(strongest, who, chances[:, 0])
    traits = [
        count, count / count.max(), total / count, np.bincount(who, size > 30), strongest,
        np.sqrt(group_means((at - centre[who]) ** 2, who, size)), group_means(crowd, who, np.ones(len(who))),
        group_means(chances[:, 0], who, size), np.bincount(who, chances[:, 1]),
        np.bincount(who, cue_table(evidence)[:, CUES.index("Procedure")]),
    ]  # fmt: skip
    order = np.argsort(who, kind="stable")
    same = np.diff(who[order]) == 0
    back, ahead = np.full(len(who), 1000), np.full(len(who), 1000)
    back[order[1:][same]] = ahead[order[:-1][same]] = np.diff(order)[same]
    # Far enough apart that no window spans two speakers.
    place = (who * 2 * (len(who) + 20) + at)[order]
    lately = np.empty((len(who), 3))
    lately[order] = window_sums(
        np.column_stack([np.ones(len(who)), size, size * chances[:, 0]])[order], place, -8, 9
    )
    own = [
        back,
        ahead,
        size / total[who],
        lately[:, 0],
        lately[:, 2] / lately[:, 1],
        lately[:, 1] / total[who],
    ]
    table = np.column_stack([*(trait[who] for trait in traits), *own])
    return table if evidence.diarized else np.full(table.shape, np.nan)


def context(evidence: Evidence, scores: Floats) -> Floats:
    """What the trees read: a row for each turn."""
    chances, cues, at = probability(scores), cue_table(evidence), np.arange(len(scores))
    own = np.column_stack([scores[:, :6], evidence.variety])
    nearby = np.column_stack([chances[:, :6], evidence.variety > 30, cues[:, CUES.index("Procedure")]])
    crowd = window_sums(chances[:, 0], at, -6, 7) - chances[:, 0]
    traits = speaker_traits(evidence, chances, crowd)
    columns = [own, cues, crowd, traits]
    columns += [shifted(np.column_stack([own, traits[:, [1, 7, 8]]]), by) for by in (-1, 1)]
    columns += [shifted(np.column_stack([own[:, [0, 1, 6]], traits[:, 7]]), by) for by in (-2, 2)]
    columns += [window_sums(nearby, at, *span) for span in ((-20, -5), (-5, 0), (1, 6), (6, 21))]
    return np.column_stack(columns).astype(np.float32)


def blend_columns(evidence: Evidence, public: Floats) -> Floats:
    """What corrects the trees' log odds by the structure's view, for long and short turns apart."""
    known = ~np.isnan(evidence.likeness + evidence.opening)
    long = np.minimum(evidence.variety / 30, 1)
    opinions = np.column_stack(
        [np.ones(len(public)), public, np.clip(log_odds(evidence.likeness), -4, 4), evidence.opening]
    )
    columns = np.where(
        known[:, None], np.hstack([opinions * long[:, None], opinions * (1 - long[:, None])]), 0
    )
    return np.hstack([columns * evidence.diarized, columns * (not evidence.diarized)])


def chain_features(evidence: Evidence, scores: Floats, public: Floats, genai: Floats | None = None) -> Floats:
    """What the chain reads, given the trees' log odds that each turn is public."""
    chances, cues, at = probability(scores), cue_table(evidence), np.arange(len(scores))
    voice = probability(public)[:, None]
    announced = cues[:, :5] * (1 - voice)  # a resident who says "public hearing" opens none
    hearing = np.clip(scores[:, 6:] / 3, -1, 1)
    turn = np.column_stack([
        voice, np.clip(public, -6, 6) / 3, np.clip(log_odds(chances[:, 1:6]), -7, 7) / 3 + 2, chances[:, 3:6],
        announced, cues[:, [5, 12]], hearing * voice, hearing * chances[:, 1:2],
    ])  # fmt: skip
    heralds = np.column_stack([announced[:, :2], chances[:, 3:5]])
    lately = [np.minimum(window_sums(heralds, at, *span), 1) for span in ((-5, -1), (-20, -5))]
    # Recovered turns can be short, so the chair's call may lie a few turns back.
    called = np.minimum(window_sums(np.column_stack([cues[:, 4:6], chances[:, 2]]), at, -4, 0), 1)
    lately += [
        called,
        called * voice,
        np.full(len(at), not evidence.diarized),
        voice * (not evidence.diarized),
    ]
    # Heard in order, these phrases are far surer than the same words in a set, and have their own weights.
    comments, opened, closed = announced[:, :3].T
    sure = 2 * evidence.ordered * np.column_stack([opened, closed, comments * closed * (1 - opened)])
    lately += [sure, shifted(sure, -1, 0)]
    columns = [np.ones(len(at)), turn, shifted(turn, -1, 0), shifted(turn[:, :2], 1, 0), *lately]
    if genai is not None:
        columns += [genai[:, 1:], np.minimum(window_sums(genai[:, 1:], at, -4, 5), 1)]
    return np.column_stack(columns)


@dataclass(frozen=True)
class TurnModel:
    weights: Floats  # a row for each stem and each column of `shape`, a column for each question
    forest: Forest
    blend: Floats
    chain: Floats
    genai_chain: Floats  # the same, when an LLM's sections are there to read too
    own_kinds: bool = False  # the chain learnt to tell hearings from comments without the structure's help


def public_odds(evidence: Evidence, model: TurnModel) -> tuple[Floats, Floats]:
    """Each turn's wording scores, and the log odds that a member of the public is speaking."""
    scores = wording_scores(evidence, model.weights)
    odds = model.forest.predict(context(evidence, scores))
    return scores, odds + blend_columns(evidence, odds) @ model.blend
