"""Learning the rules' weights, and how far they should trust an encoder."""

import atexit
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from townvoice import psl
from townvoice.meeting import KINDS
from townvoice.remarks import atoms, fine_tuned
from townvoice.remarks.arrays import Floats, group_means
from townvoice.remarks.inference import observe
from townvoice.remarks.pins import one_hot
from townvoice.remarks.rulebook import Rulebook
from townvoice.remarks.signals import TurnModel
from townvoice.remarks.turn_training import Lesson

# By what a rule speaks of. The officials' set phrases are rare, but all but sure where they are said.
FIRST_WEIGHTS = {
    "FloorToStaff": 8.0,
    "FloorToReader": 8.0,
    "InsideHearing": 8.0,
    "AfterHearing": 8.0,
    "Invitation": 8.0,
    "Floor": 1.0,
    "Signal(": 1.0,
    "Structure": 1.0,
    "Item": 1.0,
}


def with_encoder(name: str, lessons: Sequence[Lesson]) -> tuple[Path, list[Lesson]]:
    """Fine-tune on all folds but the last, on which the rules then learn how far to trust the encoder."""
    folder = Path(tempfile.mkdtemp(prefix="townvoice-encoder-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    kept_back = max(1, *(lesson.fold for lesson in lessons))
    taught = [
        (text, kind)
        for lesson in lessons
        if lesson.fold < kept_back
        for text, kind, sure in zip(lesson.texts, lesson.truth.kind, lesson.truth.sure, strict=False)
        if sure
    ]
    fine_tuned.fine_tune(name, [text for text, _ in taught], np.array([kind for _, kind in taught]), folder)
    return folder, [
        replace(lesson, encoder=fine_tuned.classify(folder, lesson.texts))
        if lesson.texts and lesson.fold == kept_back
        else lesson
        for lesson in lessons
    ]


def first_weight(rule: psl.Rule) -> float:
    """Return where a rule's weight starts, when it is learnt from nothing."""
    return next((weight for name, weight in FIRST_WEIGHTS.items() if name in rule.text), 0.1)


def fit_rules(
    rules: Rulebook,
    lessons: Sequence[Lesson],
    model: TurnModel,
    held_out: Sequence[tuple[Floats, Floats]],
    adapting: bool,
) -> Rulebook:
    # Some meetings go in with an LLM's sections, for the rules that read them.
    observed = [
        observe(
            lesson.evidence,
            lesson.setting,
            model,
            genai=lesson.genai if at % 4 == 0 else None,
            encoder=lesson.encoder,
            held_out=own,
        )
        for at, (lesson, own) in enumerate(zip(lessons, held_out, strict=True))
        if lesson.setting
    ]
    verdicts = [lesson.verdict for lesson in lessons if lesson.verdict]
    kind, weight = (np.concatenate([getattr(each, part) for each in verdicts]) for part in ("kind", "weight"))
    section = np.concatenate([lesson.truth.section for lesson in lessons])
    variety = np.concatenate([lesson.evidence.variety for lesson in lessons])
    public = group_means(kind > 0, atoms.speaker_numbers(observed), variety + 1) > 0.5
    truth = {
        "RemarkType": one_hot(kind, len(KINDS)),
        "Section": one_hot(section, len(KINDS)),
        "SpeakerRole": one_hot(public.astype(int), 2),
    }
    # From nothing, the file's own weights are not used: they may have seen a town that is being held out.
    begin = rules.program.weights if adapting else [first_weight(rule) for rule in rules.program.rules]
    weights = psl.learn(
        atoms.ground(rules.program, observed),
        truth=truth,
        start=np.array(begin),
        pull=5 if adapting else 1,
        rounds=10,
        importance={
            "RemarkType": weight[:, None],
            "Section": 0.01,
            "SpeakerRole": 0.003,
        },
    )
    return rules.with_weights(weights)
