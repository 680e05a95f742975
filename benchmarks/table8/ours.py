"""TownVoice in each setting. It makes its own turns, so answers reach the utterances through their words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from townvoice.meeting import KINDS, Kind, Meeting, Turn
from townvoice.remarks import Model, find_remarks, make_turns
from townvoice.remarks.arrays import Floats, commonest
from townvoice.remarks.atoms import Observed
from townvoice.remarks.finding import infer
from townvoice.remarks.inference import MOST_DOUBT, decide
from townvoice.remarks.labelled import Labelled
from townvoice.remarks.scoring import utterance_kinds
from townvoice.remarks.truth import word_counts

Signal = Callable[[Observed], Floats]  # for each turn, the chance of each kind


def as_extract(model: Model, labelled: Labelled, llm: str | None = None) -> list[Kind]:
    return utterance_kinds(labelled, find_remarks(labelled.meeting, model=model, llm=llm))


def on_utterances(labelled: Labelled, turns: Sequence[Turn]) -> list[Kind]:
    return utterance_kinds(labelled, Meeting(labelled.meeting.name, turns=tuple(turns)))


def two_class(model: Model, labelled: Labelled) -> list[Kind]:
    meeting = make_turns(labelled.meeting, model=model)
    return on_utterances(labelled, decide(meeting.turns, *infer(meeting, model, hearings=False)))


def with_recorded_sections(model: Model, labelled: Labelled) -> list[Kind] | None:
    if not labelled.genai:
        return None
    meeting = make_turns(labelled.meeting, model=model)
    by_word = np.repeat([KINDS.index(kind) for kind in labelled.genai], labelled.sizes)
    sections = [KINDS[kind] for kind in commonest(by_word, word_counts(meeting.turns))]
    return on_utterances(labelled, decide(meeting.turns, *infer(meeting, model, sections=sections)))


def structure_alone(observed: Observed) -> Floats:
    return observed.setting.kinds


def public_times_section(observed: Observed) -> Floats:
    remarks = observed.public[:, None] * observed.section[:, 1:]
    return np.column_stack([1 - remarks.sum(axis=1), remarks])


def by_chances(labelled: Labelled, turns: Sequence[Turn], chances: Floats) -> list[Kind]:
    """Read as joint inference is: first whether a turn is a remark at all, then which kind."""
    kinds = np.where(chances[:, 0] < MOST_DOUBT, chances[:, 1:].argmax(axis=1) + 1, 0)
    decided = [replace(turn, kind=KINDS[kind]) for turn, kind in zip(turns, kinds, strict=True)]
    return on_utterances(labelled, decided)


def signal_alone(signal: Signal, model: Model, labelled: Labelled) -> list[Kind]:
    meeting = make_turns(labelled.meeting, model=model)
    return by_chances(labelled, meeting.turns, signal(infer(meeting, model)[0]))


class WithEncoder:
    """Two rows from one reading of each meeting, since the encoder is slow."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.answers: dict[int, tuple[list[Kind], list[Kind]]] = {}

    def read(self, labelled: Labelled) -> tuple[list[Kind], list[Kind]]:
        if id(labelled) not in self.answers:
            meeting = make_turns(labelled.meeting, model=self.model)
            observed, state = infer(meeting, self.model)
            assert observed.encoder is not None
            joint = on_utterances(labelled, decide(meeting.turns, observed, state))
            self.answers[id(labelled)] = joint, by_chances(labelled, meeting.turns, observed.encoder)
        return self.answers[id(labelled)]

    def joint(self, labelled: Labelled) -> list[Kind]:
        return self.read(labelled)[0]

    def alone(self, labelled: Labelled) -> list[Kind]:
        return self.read(labelled)[1]
