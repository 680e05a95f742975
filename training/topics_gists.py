"""Rebuild the bundled gist model: python -m training.topics_gists ../shared/data

It learns from what the encoder says of places that it never saw, so `training.encoder` must be run first.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import lightgbm
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from townvoice.agenda.talk import Talk
from townvoice.encoder import WordScores, score_words
from townvoice.topics.gist import MODEL_FILE, GistModel, quotable
from townvoice.topics.gist_features import UNKNOWN, describe, term_scale, terms, with_wording, wording
from townvoice.topics.speeches import Speech, speeches_in
from townvoice.trees import Forest
from townvoice.words import FUNCTION_WORDS, WORD, stem
from training.folds import fold_of, held_out
from training.marked import own_meetings
from training.topics_data import corpus_meetings

FEWEST_PLACES = 5  # in which a term must be said
LOWER_CASE_SHARE = 0.3  # a word that is written in lower case less often than this may be a name
GIVEN_SHARE = 0.82  # of new places' remarks that should get a gist
TREES = 300
SETTINGS = {
    "learning_rate": 0.05, "num_leaves": 5, "min_data_in_leaf": 80, "feature_fraction": 0.5, "max_bin": 63,
    "lambdarank_truncation_level": 6, "deterministic": True, "num_threads": 1, "verbose": -1,
}  # fmt: skip


@dataclass(frozen=True)
class Example:
    """A remark, and the words of the passages that make its point."""

    place: str
    fold: int
    speech: Speech
    points: list[range]

    @cached_property
    def sentences(self) -> list[range]:
        return quotable(self.speech)

    @cached_property
    def described(self) -> tuple[dict, list[list[str]]]:
        return describe(self.speech, self.sentences)

    @cached_property
    def answers(self) -> list[bool]:
        """For each sentence, whether at least half of it lies in one of those passages."""
        return [
            any(2 * len(set(words) & set(point)) >= len(words) for point in self.points)
            for words in self.sentences
        ]


def read_examples(data: Path) -> list[Example]:
    examples = []
    for meeting, labels in corpus_meetings(data):
        talk, fold = Talk(meeting), fold_of(meeting.name)
        with held_out(fold):
            speeches = speeches_in(meeting, meeting.remarks)
        for remark, speech, label in zip(meeting.remarks, speeches, labels, strict=True):
            first = talk.span_of(remark).start
            points = [range(*(talk.word_at(time) - first for time in times)) for times in label["point"]]
            if label["sure"]:
                examples.append(Example(meeting.name.split("_")[0], fold, speech, points))
    return [*examples, *own_examples(data)]


def own_examples(data: Path) -> Iterator[Example]:
    """Yield the remarks outside the corpus whose points we have labelled."""
    for _, marked in own_meetings(data):
        fold, written = fold_of(marked.name), marked.transcript.written
        with held_out(fold):
            (scores,) = score_words(marked.transcript.turns)
        for remark in marked.remarks:
            first, end = remark.words.start, remark.words.stop
            speech = Speech(" ".join(written[first:end]), WordScores(scores.table[first:end]))
            points = [range(point.start - first, point.stop - first) for point in remark.points]
            yield Example(marked.place, fold, speech, points)


def everyday_words(examples: Sequence[Example]) -> set[str]:
    """Return the stems that many places use and write in lower case, so that none is a name or a number."""
    places, uses, in_lower_case = defaultdict(set), Counter(), Counter()
    for example in examples:
        text = example.speech.text
        has_capitals = 0.01 < sum(map(str.isupper, text)) / len(text) < 0.2
        for word in WORD.findall(text):
            places[stem(word)].add(example.place)
            uses[stem(word)] += has_capitals
            in_lower_case[stem(word)] += has_capitals and word.islower()
    common = (word for word in places if len(places[word]) >= FEWEST_PLACES and word.isalpha())
    return {
        *FUNCTION_WORDS,
        *(word for word in common if in_lower_case[word] > LOWER_CASE_SHARE * uses[word]),
    }


def fit_wording(examples: Sequence[Example], vocabulary: set[str]) -> dict[str, float]:
    """Return the weight of each term, for whether its sentence makes the point."""
    sentences = [(each.place, terms(words, vocabulary)) for each in examples for words in each.described[1]]
    places = Counter(term for _, term in {(place, term) for place, own in sentences for term in own})
    # Every word of the vocabulary stays, since the model knows its vocabulary by its terms.
    kept = {term for term, count in places.items() if count >= FEWEST_PLACES} | vocabulary | {UNKNOWN}
    rows = [dict.fromkeys(known, term_scale(len(known))) for known in (own & kept for _, own in sentences)]
    columns = DictVectorizer().fit([dict.fromkeys(kept, 0)])
    learner = LogisticRegression(C=0.3, tol=1e-3)
    learner.fit(columns.transform(rows), [answer for each in examples for answer in each.answers])
    return dict(zip(columns.feature_names_, learner.coef_[0].tolist(), strict=True))


def fit_trees(rows: Sequence[np.ndarray], answers: Sequence[list[bool]]) -> Forest:
    """One forest learns each remark's best sentence, and another whether a sentence is good at all."""
    table, truth, sizes = np.vstack(rows), np.concatenate(answers).astype(int), list(map(len, rows))
    ranking, judging = (
        lightgbm.train(SETTINGS | {"objective": goal}, lightgbm.Dataset(table, truth, group=sizes), TREES)
        for goal in ("lambdarank", "binary")
    )
    return Forest.from_lightgbm(ranking) + Forest.from_lightgbm(judging)


def fit(examples: Sequence[Example]) -> GistModel:
    """Learn from examples of at least two folds. Each stage is judged on folds that it has not seen."""
    usable = [each for each in examples if each.sentences]
    vocabulary, folds = everyday_words(usable), sorted({each.fold for each in usable})
    rows, answers = {}, {}
    for fold in folds:
        weights = fit_wording([each for each in usable if each.fold != fold], vocabulary)
        own = [each for each in usable if each.fold == fold]
        rows[fold] = [with_wording(each.described[0], wording(each.described[1], weights)) for each in own]
        answers[fold] = [each.answers for each in own]

    def trees(folds: Sequence[int]) -> Forest:
        return fit_trees(*([each for fold in folds for each in part[fold]] for part in (rows, answers)))

    best = []
    for fold in folds:
        forest = trees([other for other in folds if other != fold])
        best += [forest.predict(own).max() for own in rows[fold]]
    least_score = float(np.quantile(best, max(1 - GIVEN_SHARE * len(examples) / len(usable), 0)))
    return GistModel(fit_wording(usable, vocabulary), trees(folds), least_score)


def main() -> None:
    fit(read_examples(Path(sys.argv[1]))).save(MODEL_FILE)
    print(f"Wrote {MODEL_FILE}.")


if __name__ == "__main__":
    main()
