"""Fitting the two signals on turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from townvoice.remarks import signals
from townvoice.remarks.arrays import Flags, Floats, Integers, shifted, since, until
from townvoice.remarks.chain import STATES, fit_chain
from townvoice.remarks.evidence import Evidence
from townvoice.remarks.fitting import Task, fit_forest, fit_linear, regress
from townvoice.remarks.setting import Setting
from townvoice.remarks.signals import QUESTIONS, TurnModel
from townvoice.remarks.truth import UNKNOWN, Truth
from townvoice.trees import Forest

PULLS = (2, 2, 2, 0.7, 0.7, 0.7, 10)  # toward the starting weights, for each of the questions
# In a new town the structure knows best, so a model for all towns is held close to it.
# One town's own meetings may move it much further.
BLEND_PULL, CHAIN_PULL, TOWN_BLEND_PULL, TOWN_CHAIN_PULL = 500, 300, 50, 5
MOSTLY_STRUCTURE = np.tile([0, -0.88, 0.95, 0], 4)  # for `blend_columns`: the trees keep an eighth
LEEWAY = 6  # turns: where only remarks are labelled, their period may reach this far to either side


@dataclass(frozen=True)
class Verdict:
    """What should be decided of each turn. A fragment of a remark sounds public, but is no remark."""

    kind: Integers
    weight: Floats


@dataclass(frozen=True)
class Lesson:
    """A meeting's turns and their labels. Mere sets of words have no setting, verdict or texts."""

    evidence: Evidence
    truth: Truth
    genai: Floats | None
    fold: int
    weight: float
    setting: Setting | None = None
    verdict: Verdict | None = None
    texts: Sequence[str] = ()  # for a fine-tuned encoder
    encoder: Floats | None = None


def targets(truth: Truth) -> dict[str, tuple[Flags, Flags]]:
    """For each question, each turn's answer and whether it is known."""
    public, section = truth.kind > 0, truth.section
    before, after = shifted(section, -1, 0), shifted(section, 1, 0)
    whole = np.full(len(section), (section != UNKNOWN).all())
    return {
        "public": (public, truth.sure),
        "chairs": (~public & (section > 0), whole),
        "calls": (~public & (shifted(public, 1, 0) > 0), truth.sure),
        "opens comments": ((section == 1) & (before != 1), whole & ~public),
        "opens a hearing": ((section == 2) & (before != 2), whole & ~public),
        "closes": ((section > 0) & (after != section), whole & ~public),
        "hearing": (section == 2, section > 0),
    }


def allowed_sections(truth: Truth) -> Floats:
    """The sections that agree with the labels. Labellers differ by a turn on a period's edges."""
    at = np.arange(len(truth.kind))
    exact = np.eye(STATES)[truth.section] * (truth.section != UNKNOWN)[:, None]
    if (truth.section != UNKNOWN).all():
        loose = np.maximum.reduce([exact, shifted(exact, 1, 0), shifted(exact, -1, 0)])
    else:
        remarks = at[truth.kind > 0]
        near = np.minimum(since(remarks, at, 1e9), until(remarks, at, 1e9)) <= LEEWAY
        # A period in which nobody spoke leaves no label, so none is ruled out, only thought unlikely.
        loose = np.where(near[:, None], 1, [1, 0.5, 0.5])
    return np.asarray(np.where(((truth.kind > 0) & truth.sure)[:, None], np.eye(STATES)[truth.kind], loose))


def stem_rows(evidence: Evidence, vocabulary_size: int) -> sparse.csr_array:
    size = (len(evidence.variety), vocabulary_size)
    stems = sparse.csr_array((evidence.stem_values, (evidence.stem_turn, evidence.stem)), shape=size)
    return sparse.hstack([stems, sparse.csr_array(signals.shape(evidence))], format="csr", dtype=np.float32)


def task_for(lessons: Sequence[Lesson], question: str) -> Task:
    lengths = [len(lesson.truth.kind) for lesson in lessons]
    answers, known = (
        np.concatenate(part)
        for part in zip(*(targets(lesson.truth)[question] for lesson in lessons), strict=True)
    )
    weight = known * np.repeat([3 * lesson.weight for lesson in lessons], lengths)
    return Task(answers.astype(float), weight, np.repeat([lesson.fold for lesson in lessons], lengths))


def fit_wording(
    lessons: Sequence[Lesson], vocabulary_size: int, start: TurnModel | None
) -> tuple[dict[int, Floats], list[Floats]]:
    """Return the regressions' weights by fold, and each lesson's held-out scores."""
    rows = sparse.vstack([stem_rows(lesson.evidence, vocabulary_size) for lesson in lessons], format="csr")
    begin = start.weights if start else np.zeros((rows.shape[1], len(QUESTIONS)), np.float32)
    fits = [
        fit_linear(rows, task_for(lessons, question), begin[:, at], pull)
        for at, (question, pull) in enumerate(zip(QUESTIONS, PULLS, strict=True))
    ]
    weights = {fold: np.column_stack([own[fold] for own, _ in fits]) for fold in fits[0][0]}
    scores = np.column_stack([own for _, own in fits])
    return weights, np.split(scores, np.cumsum([len(lesson.truth.kind) for lesson in lessons])[:-1])


def fit_public(
    lessons: Sequence[Lesson], scores: Sequence[Floats], start: TurnModel | None
) -> tuple[dict[int, Forest], list[Floats]]:
    """Return the trees by fold, and for each lesson their held-out log odds that a turn is public."""
    features = np.vstack(
        [signals.context(lesson.evidence, own) for lesson, own in zip(lessons, scores, strict=True)]
    )
    task = task_for(lessons, "public")
    forests, odds = fit_forest(
        features, task, start.forest if start else None, 15 if start else 120, learning_rate=0.07
    )
    return forests, np.split(odds, np.cumsum([len(own) for own in scores])[:-1])


def fit_turns(
    lessons: Sequence[Lesson],
    scores: Sequence[Floats],
    unblended: Sequence[Floats],
    weights: Floats,
    forest: Forest,
    start: TurnModel | None,
) -> tuple[TurnModel, list[tuple[Floats, Floats]]]:
    """Fit the blend and the chains on the held-out scores of `fit_wording` and `fit_public`.

    The lessons must have settings.
    Returns the whole scorer, and for each lesson its wording scores and blended log odds.
    """
    verdicts = [lesson.verdict for lesson in lessons if lesson.verdict]
    blend_rows = [
        signals.blend_columns(lesson.evidence, own) for lesson, own in zip(lessons, unblended, strict=True)
    ]
    blend = start.blend if start else MOSTLY_STRUCTURE
    blend = regress(
        sparse.csr_array(np.vstack(blend_rows)),
        np.concatenate([1.0 * (verdict.kind > 0) for verdict in verdicts]),
        np.concatenate([verdict.weight for verdict in verdicts]),
        blend,
        TOWN_BLEND_PULL if start else BLEND_PULL,
        100,
        np.concatenate(unblended),
    )
    public = [own + columns @ blend for own, columns in zip(unblended, blend_rows, strict=True)]

    held_out: list[tuple[Floats, Floats]] = list(zip(scores, public, strict=True))
    if start:
        chain = fit_sections(lessons, held_out, start.chain, TOWN_CHAIN_PULL, own_kinds=start.own_kinds)
        return replace(start, weights=weights, forest=forest, blend=blend, chain=chain), held_out
    chain = fit_sections(lessons, held_out, None, CHAIN_PULL)
    genai_chain = fit_genai_sections(lessons, held_out, chain)
    return TurnModel(weights, forest, blend, chain, genai_chain), held_out


def fit_sections(
    lessons: Sequence[Lesson],
    held_out: Sequence[tuple[Floats, Floats]],
    start: Floats | None,
    pull: float,
    genai: bool = False,
    own_kinds: bool = False,
) -> Floats:
    features = np.vstack([
        signals.chain_features(lesson.evidence, *own, lesson.genai if genai else None)
        for lesson, own in zip(lessons, held_out, strict=True)
    ])  # fmt: skip
    first = np.concatenate([np.arange(len(lesson.truth.kind)) == 0 for lesson in lessons])
    allowed = np.vstack([allowed_sections(lesson.truth) for lesson in lessons])
    prior = np.vstack(
        [lesson.setting.section_prior(own_kinds=own_kinds) for lesson in lessons if lesson.setting]
    )
    weights = np.zeros((features.shape[1], STATES * STATES))
    if start is None:
        weights[0] = -2 * (1 - np.eye(STATES)).ravel()
    else:
        weights[: len(start)] = start
    return fit_chain(features, first, allowed, weights, pull, prior)


def fit_genai_sections(
    lessons: Sequence[Lesson], held_out: Sequence[tuple[Floats, Floats]], chain: Floats
) -> Floats:
    answered = [at for at, lesson in enumerate(lessons) if lesson.genai is not None]
    if not answered:
        return np.pad(chain, ((0, signals.GENAI_COLUMNS), (0, 0)))
    return fit_sections(
        [lessons[at] for at in answered], [held_out[at] for at in answered], chain, 20, genai=True
    )
