"""For every word of a meeting, the chance that it is part of a public speaker's name."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from townvoice.names.transcript import RECENT, Transcript
from townvoice.scorer import Column, Evidence, Scorer

Positions = NDArray[np.intp]
NEIGHBOURS_TRAITS = ("given", "surname", "everyday", "never_name", "title", "number", "capital", "pause")
WORTH_A_LOOK = -6.0  # the encoder's log odds


@lru_cache(maxsize=RECENT)
def tag_names(transcript: Transcript, tagger: Scorer) -> NDArray[np.float64]:
    """Return a probability for each word."""
    chances, positions = np.zeros(len(transcript.words)), possible_names(transcript)
    chances[positions] = tagger.chances(word_evidence(transcript, positions))
    return chances


def possible_names(transcript: Transcript) -> Positions:
    """Return the positions of the words that are worth scoring, which are about one in ten."""
    traits = transcript.traits
    is_capitalised = (traits["capital"] > 0) & (np.roll(traits["pause"], 1) < 2)
    is_marked = (traits["everyday"] == 0) | (traits["given"] > 3) | is_capitalised
    is_marked &= (traits["never_name"] == 0) & (traits["number"] == 0)
    is_introduced = np.roll(traits["title"] == 1, 1) | np.roll(is_marked & (traits["pause"] == 0), 1)
    is_likely = transcript.scores["name"] > WORTH_A_LOOK
    return np.flatnonzero(
        (is_marked | (is_introduced & (traits["never_name"] < 2)) | is_likely) & (traits["letters"] > 0)
    )


def word_evidence(transcript: Transcript, positions: Positions) -> Evidence:
    traits, scores = transcript.traits, transcript.scores

    def near(column: Column, step: int = 0) -> Column:
        return column.take(positions + step, mode="clip")

    measures = {name: near(column) for name, column in traits.items()}
    for step in (-2, -1, 1, 2):
        measures |= {f"{name} {step:+}": near(traits[name], step) for name in NEIGHBOURS_TRAITS}
        measures[f"encoder name {step:+}"] = near(scores["name"], step)
    measures |= {f"encoder {name}": near(column) for name, column in scores.items()}
    measures |= _across_the_meeting(transcript, positions)
    padded = ["<edge>"] * 3 + transcript.cues + ["<edge>"] * 3
    return Evidence([_cues(*padded[at : at + 7]) for at in positions.tolist()], measures)


def _cues(third: str, second: str, last: str, own: str, following: str, later: str, latest: str) -> list[str]:
    return [
        f"-3 {third}", f"-2 {second}", f"-1 {last}", f"+1 {following}", f"+2 {later}", f"+3 {latest}",
        f"-3 {third} {second}", f"-2 {second} {last}", f"+1 {following} {later}",
        f"+2 {later} {latest}", f"0 {own}",
    ]  # fmt: skip


def _across_the_meeting(transcript: Transcript, positions: Positions) -> dict[str, Column]:
    """How the same word is used elsewhere: an official's name recurs, often after their office."""
    numbers: dict[str, int] = {}
    kinds = np.array([numbers.setdefault(word.key, len(numbers)) for word in transcript.words], dtype=np.intp)
    own, traits = kinds[positions], transcript.traits
    counts = np.bincount(kinds)
    likeliest = np.full(len(numbers), -np.inf)
    np.maximum.at(likeliest, kinds, transcript.scores["name"])
    measures = {
        "times said": counts[own],
        "times after an office": np.bincount(kinds, np.roll(traits["title"] == 2, 1))[own],
        "share capitalised": np.bincount(kinds, traits["capital"])[own] / counts[own],
        "encoder name at best": likeliest[own],
    }
    return {name: column.astype(np.float32) for name, column in measures.items()}
