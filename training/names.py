"""Rebuild the bundled names model: `python -m training.names ../shared/data`."""

import argparse
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

import numpy as np

from townvoice.names.choosing import evidence_alone, evidence_together, find_candidates
from townvoice.names.lexicon import BUNDLED
from townvoice.names.mentions import find_mentions
from townvoice.names.model import NameModel
from townvoice.names.tagging import possible_names, tag_names, word_evidence
from training.folds import fold_of, folder_of
from training.marked import Marked, MarkedRemark, training_meetings
from training.scorers import Lesson, fit_in_folds

NAMED_WITHIN = 600  # words around a remark, in which its speaker may be queued, called or thanked
NEGATIVES_KEPT = 0.15  # of the words far from any remark, which are many and alike
TAGGER = {"num_leaves": 20, "max_depth": 6, "num_iterations": 100, "learning_rate": 0.12, "max_delta_step": 2}
START_ERRORS = (
    0,
    0,
    0,
    0,
    0,
    0,
    -1,
    1,
    -2,
    2,
    -4,
    4,
    -8,
    8,
)  # words by which a found remark's start may be off


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()))


def nearly(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= (0.7 if one[0] == other[0] else 0.8)


def is_same_name(given: str, label: str) -> bool:
    """Every word of the shorter name is nearly a word of the longer, and `given` adds a word at most."""
    ours, theirs = name_words(given), name_words(label)
    short, long = sorted((ours, theirs), key=len)
    return 0 < len(ours) <= len(theirs) + 1 and all(any(nearly(a, b) for b in long) for a in short)


def mentions_of_speaker(meeting: Marked, remark: MarkedRemark) -> set[int]:
    """Only one mention of a speaker is labelled. Return its words, and those of the others nearby."""
    words, label = meeting.transcript.words, remark.name or range(0)
    parts = [words[at].key for at in label if len(words[at].key) > 1]
    near = range(max(remark.words.start - NAMED_WITHIN, 1), min(remark.words.stop + 60, len(words) - 1))
    keys = {words[at].key for at in near if words[at].traits.letters > 1 and not words[at].traits.never_name}
    part_of = {
        key: at for key in keys for at, part in enumerate(parts) if key[0] == part[0] and nearly(key, part)
    }
    matched, found = {at for at in near if words[at].key in part_of}, set(label)
    for at in matched:
        traits, number = words[at].traits, part_of[words[at].key]
        is_exact = words[at].key == parts[number]
        is_named = not traits.everyday or (is_exact and (traits.everyday < 2 or traits.capital))
        if is_named or at - 1 in matched or at + 1 in matched:
            found.add(at)
            # The rest of the name, however it was misheard.
            if number < len(parts) - 1 and not traits.pause and words[at + 1].traits.everyday < 2:
                found.add(at + 1)
            if number and not words[at - 1].traits.pause and words[at - 1].traits.everyday < 2:
                found.add(at - 1)
    return found


def tagger_lesson(meeting: Marked) -> Lesson:
    named = set().union(*(mentions_of_speaker(meeting, remark) for remark in meeting.remarks))
    share = np.full(len(meeting.transcript.words), NEGATIVES_KEPT)
    for remark in meeting.remarks:
        share[max(remark.words.start - 40, 0) : remark.words.start + 40] = 1
    share[list(named)] = 1
    positions = possible_names(meeting.transcript)
    positions = positions[np.random.default_rng(0).random(len(positions)) < share[positions]]
    answers = [at in named for at in positions.tolist()]
    return Lesson(meeting.place, word_evidence(meeting.transcript, positions), answers, 1 / share[positions])


def fit_names(meetings: Sequence[Marked]) -> dict[int | None, NameModel]:
    """Return a model for each fold that never saw it, and under None the one to bundle.

    Each scorer learns from what the scorer before it says of places that it has not seen.
    """
    taggers = fit_in_folds(list(map(tagger_lesson, meetings)), **TAGGER)
    candidates, first, random = [], [], Random(0)
    for meeting in meetings:
        tagged = tag_names(meeting.transcript, taggers[fold_of(meeting.name)])
        extents = [
            range(max(remark.words.start + random.choice(START_ERRORS), 0), remark.words.stop)
            for remark in meeting.remarks
        ]
        candidates.append(find_candidates(find_mentions(meeting.transcript, tagged), extents))
        answers = [
            is_same_name(" ".join(one.mention.keys), meeting.said(meeting.remarks[one.remark].name))
            for rivals in candidates[-1]
            for one in rivals
        ]
        evidence = evidence_alone(meeting.transcript, tagged, extents, candidates[-1])
        first.append(Lesson(meeting.place, evidence, answers))
    alone = fit_in_folds(first)
    second = []
    for meeting, lesson, own in zip(meetings, first, candidates, strict=True):
        chances = alone[fold_of(meeting.name)].chances(lesson.evidence)
        second.append(Lesson(meeting.place, evidence_together(lesson.evidence, chances, own), lesson.answers))
    together = fit_in_folds(second, rising={"first score": 1, "best rival": -1, "best supporter": 1})
    return {fold: NameModel(taggers[fold], alone[fold], together[fold]) for fold in taggers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for fold, model in fit_names(training_meetings(parser.parse_args().data)).items():
        model.save(BUNDLED if fold is None else folder_of(fold) / "names")


if __name__ == "__main__":
    main()
