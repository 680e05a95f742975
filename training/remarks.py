"""Rebuild the bundled remarks model, and one without each fold: `python -m training.remarks ../shared/data`.

Run `training.encoder` first. Each stage learns from the scores that the one before gave to places that it had
not seen, so that it meets in training what it will meet in a new town.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from townvoice.remarks.evidence import gather
from townvoice.remarks.features import piece_features
from townvoice.remarks.fitting import ALL
from townvoice.remarks.labelled import Labelled
from townvoice.remarks.lessons import lesson_of, view_of
from townvoice.remarks.model import BUNDLED, NETWORK, RULES, Model, read_rules
from townvoice.remarks.rule_training import fit_rules
from townvoice.remarks.rulebook import Rulebook
from townvoice.remarks.span_training import View, fit_spans
from townvoice.remarks.spans import SpanModel
from townvoice.remarks.structure import find_structure, plain_boundaries, read_pieces
from townvoice.remarks.truth import Truth, word_counts
from townvoice.remarks.turn_training import Lesson, fit_public, fit_turns, fit_wording
from townvoice.remarks.words import Vocabulary
from training import meetings
from training.captioning import as_captions
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.sources import Source, all_sources, as_chairless

PLACES_PER_WORD = 6
SEEDS = 2  # structure networks for each fold; the bundled one is the mean of them all
LONGEST_REDONE = 20_000  # words
WORD_SET_WEIGHT = 0.3


def views_of(sources: Sequence[Source], rules: Rulebook) -> list[tuple[Source, View]]:
    """Return each meeting as it is and, after them all, the shorter ones again as bare automatic captions."""
    given, bare = [], []
    for source in sources:
        with held_out(source.fold):
            given.append(
                (source, view := view_of(source.labelled, rules.phrases, source.fold, source.weight))
            )
            if len(view.pieces.words) < LONGEST_REDONE and view.pieces.sentence.mean() > 0.5 <= source.weight:
                segments = as_captions(view.segments)
                pieces, _ = read_pieces(segments, rules.phrases)
                bare.append(
                    (source, replace(view, segments=segments, pieces=pieces, weight=0.6 * view.weight))
                )
    return given + bare


def chairless_views(sources: Sequence[Source], rules: Rulebook) -> Iterator[tuple[Source, View]]:
    """Yield runs of remarks with the chair taken out, which few real meetings have."""
    for source in filter(None, (as_chairless(each) for each in sources if each.weight >= 0.5)):
        with held_out(source.fold):
            view = view_of(source.labelled, rules.phrases, source.fold, source.weight)
        yield source, view


def vocabulary_of(sources: Sequence[Source], rules: Rulebook) -> Vocabulary:
    real = [source.labelled for source in sources if not source.fictional]
    texts = [(each.place, segment.text) for each in real for segment in each.meeting.segments]
    return Vocabulary.gather(texts, rules.phrases.words, PLACES_PER_WORD)


def sheets_of(
    sources: Sequence[Source], views: Sequence[View], lexical: Sequence[np.ndarray], rules: Rulebook
):
    from training.structure import sheet_of

    for source, view, own in zip(sources, views, lexical, strict=True):
        with held_out(view.fold):
            features = piece_features(view.segments, *read_pieces(view.segments, rules.phrases), own)
        yield sheet_of(view, source.example, features)


def fit_structure(sheets: Sequence) -> None:
    """Write the structure network that never saw each fold, and the bundled one."""
    from training.structure import export, fit_network

    networks = []
    for fold in FOLDS:
        networks += [
            fit_network([each for each in sheets if each.fold != fold], seed) for seed in range(SEEDS)
        ]
        export(networks[-SEEDS:], folder_of(fold) / NETWORK)
    export(networks, BUNDLED / NETWORK)


def word_set_lesson(labelled: Labelled, model: Model) -> Lesson:
    """For a meeting of which the paper gives only the set of each utterance's words."""
    turns = labelled.utterances
    evidence = gather(turns, model.vocabulary, model.rules.phrases, ordered=False)
    truth = Truth.of_words(labelled).over(word_counts(turns))
    fold = fold_of(labelled.meeting.name)
    return Lesson(evidence, truth, None, fold, WORD_SET_WEIGHT)


def lessons_of(
    data: Path, views: Sequence[View], lexical: Sequence[np.ndarray], draft: Model
) -> list[Lesson]:
    lessons = []
    for view, own in zip(views, lexical, strict=True):
        with held_out(view.fold):
            unseen = replace(draft, network=folder_of(view.fold) / NETWORK)
            lessons.append(lesson_of(view, find_structure(view.segments, unseen, own), draft))
    return lessons + [
        word_set_lesson(each, draft) for each in meetings.paper_training(data) if not each.ordered
    ]


def fit_later_stages(lessons: Sequence[Lesson], spans: Mapping[int, SpanModel], draft: Model) -> None:
    """Fit the scorer of turns and the rules' weights, and write each whole model."""
    weights, scores = fit_wording(lessons, len(draft.vocabulary.words), None)
    forests, odds = fit_public(lessons, scores, None)
    for fold in (*FOLDS, ALL):
        seen = [
            each
            for each in zip(lessons, scores, odds, strict=True)
            if each[0].fold != fold and each[0].setting
        ]
        own, own_scores, own_odds = zip(*seen, strict=True)
        turns, answers = fit_turns(own, own_scores, own_odds, weights[fold], forests[fold], None)
        rules = fit_rules(draft.rules, own, turns, answers, adapting=False)
        model = replace(draft, spans=spans[fold], turns=turns, rules=rules)
        model.save(BUNDLED if fold == ALL else folder_of(fold))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    sources, rules = all_sources(data), read_rules(BUNDLED / RULES)
    viewed, views = zip(*views_of(sources, rules), *chairless_views(sources, rules), strict=True)
    spans, lexical = fit_spans(views, vocabulary := vocabulary_of(sources, rules), None)
    fit_structure(list(sheets_of(viewed, views, lexical, rules)))
    draft = Model(vocabulary, spans[ALL], None, rules, plain_boundaries())
    fit_later_stages(lessons_of(data, views[: len(sources)], lexical[: len(sources)], draft), spans, draft)


if __name__ == "__main__":
    main()
