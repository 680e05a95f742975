"""A labelled meeting in the two forms that the model learns from: by pieces, and by turns."""

from dataclasses import replace

import numpy as np

from townvoice.meeting import KINDS
from townvoice.remarks.arrays import Flags, Floats, Integers, commonest, shifted
from townvoice.remarks.chain import STATES
from townvoice.remarks.decoding import BEGINS, GOES_ON
from townvoice.remarks.evidence import gather
from townvoice.remarks.labelled import Labelled, segments_of
from townvoice.remarks.model import Model
from townvoice.remarks.phrases import Phrases
from townvoice.remarks.pins import one_hot
from townvoice.remarks.setting import Setting
from townvoice.remarks.span_training import View
from townvoice.remarks.spans import OUTSIDE
from townvoice.remarks.structure import Structure, read_pieces
from townvoice.remarks.truth import Truth, word_counts
from townvoice.remarks.turn_training import Lesson, Verdict
from townvoice.remarks.turns import cut_turns

SURELY_OWN = 15  # words


def view_of(labelled: Labelled, phrases: Phrases, fold: int, weight: float = 1.0) -> View:
    segments = segments_of(labelled.meeting)
    pieces, _ = read_pieces(segments, phrases)
    return View(
        segments, pieces, Truth.of_words(labelled), pieces.first[pieces.marked], labelled, fold, weight
    )


def allowed_states(view: View) -> Floats:
    """For each piece, return which states of the chain of boundaries agree with the labels."""
    truth = view.truth.over(view.pieces.sizes)
    begins = truth.remark != shifted(truth.remark, -1, OUTSIDE)
    state = np.where(truth.remark == OUTSIDE, 0, np.where(begins, BEGINS, GOES_ON))
    return np.where(truth.sure[:, None], np.eye(STATES)[state], 1)


def whole_remarks(truth: Truth, setting: Setting, sizes: Integers) -> tuple[Flags, Floats]:
    """Judge each turn with the rest of its stretch, as remarks are scored, given the truth of every word.

    Returns whether the stretch matches a labelled remark, and the turn's share of its stretch.
    """
    apart = (setting.stretch == OUTSIDE) | (np.diff(setting.stretch, prepend=OUTSIDE) != 0)
    group = np.cumsum(apart) - 1
    totals = np.bincount(group, sizes).astype(np.int64)
    main = commonest(truth.remark, totals)
    shared = np.bincount(
        np.repeat(np.arange(len(totals)), totals), truth.remark == np.repeat(main, totals), len(totals)
    )
    either = totals + np.bincount(truth.remark - OUTSIDE)[main - OUTSIDE] - shared
    matched = (main != OUTSIDE) & (shared >= either / 2)
    return matched[group], sizes / np.maximum(totals[group], SURELY_OWN * 2)


def lesson_of(view: View, structure: Structure, model: Model) -> Lesson:
    """Carry the labels over to the turns that the structure gives, which are not the labellers' own."""
    turns, labelled = cut_turns(structure), view.labelled
    sizes, setting = word_counts(turns), Setting.of(turns, structure)
    genai = None
    if labelled.genai:
        by_word = np.repeat([KINDS.index(kind) for kind in labelled.genai], labelled.sizes)
        genai = one_hot(commonest(by_word, sizes), len(KINDS))
    truth = view.truth.over(sizes)
    if labelled.spans:
        # A span takes in the chair's interruptions, so it does not say whose a few words inside it are.
        truth = replace(truth, sure=truth.sure & ((truth.kind == 0) | (sizes >= SURELY_OWN)))
    evidence = gather(turns, model.vocabulary, model.rules.phrases, (setting.public, setting.opening))
    matched, share = whole_remarks(view.truth, setting, sizes)
    verdict = Verdict(truth.kind * matched, view.weight * share * truth.sure)
    texts = [turn.text for turn in turns]
    return Lesson(evidence, truth, genai, view.fold, view.weight, setting, verdict, texts)
