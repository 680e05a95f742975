"""Adapting a model to a town's own labelled meetings, so that a few of them already help."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from townvoice.errors import TownVoiceError
from townvoice.remarks import fine_tuned
from townvoice.remarks.arrays import Floats
from townvoice.remarks.chain import fit_chain
from townvoice.remarks.fitting import ALL, FOLDS
from townvoice.remarks.labelled import Labelled
from townvoice.remarks.lessons import allowed_states, lesson_of, view_of
from townvoice.remarks.model import Model
from townvoice.remarks.rule_training import fit_rules, with_encoder
from townvoice.remarks.span_training import View, fit_spans
from townvoice.remarks.structure import Structure, boundary_features, find_structure
from townvoice.remarks.turn_training import fit_public, fit_turns, fit_wording

BOUNDARY_PULL = 100.0  # toward the starting weights


def fit_boundaries(views: Sequence[View], structures: Sequence[Structure], start: Floats) -> Floats:
    """Return the weights under which the labelled remarks are the likeliest way to cut these meetings."""
    features = np.vstack([boundary_features(each.odds) for each in structures])
    first = np.concatenate([np.arange(len(view.pieces.first)) == 0 for view in views])
    return fit_chain(features, first, np.vstack([*map(allowed_states, views)]), start, BOUNDARY_PULL)


def adapt(meetings: Sequence[Labelled], start: Model, encoder_name: str | None = None) -> Model:
    """Move each part of `start` as far as the labels call for, on the held-out scores of the one before."""
    if encoder_name:
        fine_tuned.check(encoder_name)
    if foreign := [each.meeting.name for each in meetings if each.meeting.language != "en"]:
        raise TownVoiceError(
            f"{foreign[0]}: this meeting is not in English, and the model knows no other. Leave it out."
        )
    meetings = [each for each in meetings if each.sizes.sum()]
    if not any(each.spans or any(turn.kind != "other" for turn in each.utterances) for each in meetings):
        raise TownVoiceError("These meetings have no labelled public remark to learn from.")

    views = [view_of(each, start.rules.phrases, at % FOLDS) for at, each in enumerate(meetings)]
    spans, lexical = fit_spans(views, start.vocabulary, start.spans)
    structures = [find_structure(view.segments, start, own) for view, own in zip(views, lexical, strict=True)]
    boundaries = fit_boundaries(views, structures, start.boundaries)
    lessons = [
        lesson_of(view, replace(structure, boundaries=boundaries), start)
        for view, structure in zip(views, structures, strict=True)
    ]
    weights, scores = fit_wording(lessons, len(start.vocabulary.words), start.turns)
    forests, odds = fit_public(lessons, scores, start.turns)
    turns, held_out = fit_turns(lessons, scores, odds, weights[ALL], forests[ALL], start.turns)
    tuned = start.encoder
    if encoder_name:
        tuned, lessons = with_encoder(encoder_name, lessons)
    rules = fit_rules(start.rules, lessons, turns, held_out, adapting=True)
    return replace(start, spans=spans[ALL], turns=turns, rules=rules, boundaries=boundaries, encoder=tuned)
