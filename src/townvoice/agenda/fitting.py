"""Learning the judges from meetings that people have checked. It needs LightGBM, but not PyTorch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

import numpy as np

from townvoice.agenda.decisions import candidates
from townvoice.agenda.links import Subjects, link_features
from townvoice.agenda.model import Features, Judge, RecapModel, table
from townvoice.agenda.numbering import number_features
from townvoice.agenda.numerals import number_key
from townvoice.agenda.sides import JUDGE_OF, side_features
from townvoice.agenda.subjects import term, terms
from townvoice.agenda.talk import Talk
from townvoice.agenda.title_features import openings
from townvoice.agenda.titles import LONGEST, TITLE_JUDGES
from townvoice.meeting import Meeting
from townvoice.trees import Forest

Example = tuple[str, Features, bool]  # the question, what its judge reads, and the right answer

SAME_VOTE = 45  # seconds from a vote's result to the time that a person gave for the decision
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.065,
    "feature_fraction": 0.4,
    "lambda_l2": 3.0,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 1,
    "verbose": -1,
}
# The more examples a question has, the larger its trees.
LEAVES = {"side": 3, "mixed": 3, "outcome": 5, "count": 5, "type": 5, "number": 6, "title": 12, "start": 15}
# A feature whose name starts so can only make a yes more likely.
RISING = (
    "lead in",
    "like ",
    "by procedure",
    "cites its",
    "settles",
    "sounds decided",
    "sounds on",
    "opens on",
)
TREES, FURTHER_TREES = 120, 90


def fit(meetings: Iterable[Meeting], *, start: RecapModel | None = None) -> RecapModel:
    """Return a model that has learnt from the `checked` fields of recapped meetings.

    With `start`, each of its judges is adjusted a little, and one with too few examples stays as it is.
    """
    return fit_examples((example for meeting in meetings for example in examples(meeting)), start)


def fit_examples(found: Iterable[Example], start: RecapModel | None = None) -> RecapModel:
    """Return a model that has learnt from what `examples` yields."""
    by_question: dict[str, list[tuple[Features, bool]]] = defaultdict(list)
    for question, features, answer in found:
        by_question[question].append((features, answer))
    judges = dict(start.judges) if start else {}
    for question, own in by_question.items():
        rows, answers = zip(*own, strict=True)
        leaves = LEAVES.get(question.split()[0], 8)
        judges[question] = _fit_judge(rows, answers, leaves, judges.get(question))
    return RecapModel(judges)


def _fit_judge(rows: Sequence[Features], answers: Sequence[bool], leaves: int, start: Judge | None) -> Judge:
    import lightgbm

    if start and len(rows) < 20:
        return start
    names = start.features if start else tuple(dict.fromkeys(name for row in rows for name in row))
    features = table(rows, names)
    so_far = start.forest.predict(features) if start else None
    data = lightgbm.Dataset(features, np.array(answers, float), init_score=so_far)
    settings = SETTINGS | {
        "num_leaves": leaves,
        # LightGBM hardly counts an example that the judge is sure of, so few corrections fill no leaf.
        "min_data_in_leaf": 1 if start else 10,
        "monotone_constraints": [int(name.startswith(RISING)) for name in names],
    }
    forest = Forest.from_lightgbm(lightgbm.train(settings, data, FURTHER_TREES if start else TREES))
    return Judge(names, start.forest + forest if start else forest)


def examples(meeting: Meeting) -> Iterator[Example]:
    """Yield what each judge can learn from the checked fields of one meeting."""
    if any(item.checked for item in meeting.items) or any(remark.checked for remark in meeting.remarks):
        talk = Talk(meeting)
        yield from _decision_examples(talk, meeting)
        yield from _title_examples(talk, meeting)
        yield from _number_examples(talk, meeting)
        if meeting.remarks:
            yield from _remark_examples(talk, meeting)


def _decision_examples(talk: Talk, meeting: Meeting) -> Iterator[Example]:
    for item, own in zip(meeting.items, candidates(talk, meeting.items), strict=True):
        if "outcome" not in item.checked or item.outcome == "unclear":
            continue
        if item.outcome == "none":
            yield from (("decides", each.about_vote, False) for each in own)
        elif own:
            # Where an editor gave an outcome that the model had missed, its vote is taken to be the last.
            times = [talk.time_of(each.vote.result.start) or each.vote.result.start for each in own]
            apart = [abs(time - (times[-1] if item.decided is None else item.decided)) for time in times]
            nearest = own[int(np.argmin(apart))]
            yield from (
                ("decides", each.about_vote, seconds <= SAME_VOTE)
                for each, seconds in zip(own, apart, strict=True)
                if each is nearest or seconds > SAME_VOTE
            )
            if min(apart) <= SAME_VOTE:
                yield from (
                    ("outcome", row, item.outcome == each) for each, row in nearest.about_outcomes.items()
                )
                if nearest.count and "count" in item.checked:
                    right = (nearest.count.yes, nearest.count.no or 0) == (item.yes, item.no or 0)
                    yield "count", nearest.about_count, right


def _title_examples(talk: Talk, meeting: Meeting) -> Iterator[Example]:
    """A title that was not said as its item opened teaches nothing, but having no title does."""
    if not any("title" in item.checked for item in meeting.items):
        return
    for at, opening in openings(talk, meeting.items).items():
        item = meeting.items[at]
        title = item.title_words or _as_said(talk, opening.words, item.title or "")
        held = [word for word in opening.words if word in title]
        if "title" in item.checked and (held or not item.title):
            for word, values in zip(opening.words, zip(*opening.columns.values(), strict=True), strict=True):
                row = dict(zip(opening.columns, values, strict=True))
                answers = (word in held[:1], word in held, word in held[-1:])
                yield from zip(TITLE_JUDGES, repeat(row), answers)


def _as_said(talk: Talk, opening: Sequence[int], title: str) -> range:
    """Return the shortest run of an item's opening that has the most terms of a written title."""
    wanted = terms(title.lower().split())
    said = [word for word in opening if term(talk.plain[word]) in wanted]
    runs = (range(first, last + 1) for first in said for last in said if 0 <= last - first < LONGEST)
    return max(
        runs,
        key=lambda run: (len(terms(talk.plain[run.start : run.stop]).keys() & wanted), -len(run)),
        default=range(0),
    )


def _number_examples(talk: Talk, meeting: Meeting) -> Iterator[Example]:
    for item, own in zip(meeting.items, number_features(talk, meeting.items), strict=True):
        if "number" in item.checked:
            right = number_key(item.number or "")
            yield from (("number", row, number_key(number) == right) for number, row in own.items())


def _remark_examples(talk: Talk, meeting: Meeting) -> Iterator[Example]:
    items, remarks = meeting.items, meeting.remarks
    subjects = Subjects(talk, items, remarks, {})
    matters = [at if item.resumes is None else item.resumes for at, item in enumerate(items)]
    for remark, own in zip(remarks, link_features(talk, items, remarks, subjects), strict=True):
        if "item" in remark.checked:
            for item, row in own.items():
                yield "link", row, remark.item is not None and matters[item] == matters[remark.item]
    for remark, by_side in zip(remarks, side_features(talk, items, remarks, subjects), strict=True):
        if "stance" in remark.checked and remark.stance != "unclear":
            yield from ((JUDGE_OF[side], row, remark.stance == side) for side, row in by_side.items())
