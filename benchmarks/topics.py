"""Topics in new places, and agreement with the paper's: python -m benchmarks.topics ../shared/data"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from benchmarks.stopwatch import timed
from benchmarks.topics_findings import false_alarms, findings, run_up
from townvoice import names, topics
from townvoice.topics import Taxonomy, Topic
from townvoice.topics.model import Choice, TopicModel, bundled_model
from training.folds import FOLDS
from training.topics import VAGUE, fit
from training.topics_data import Lesson, corpus_lessons, paper_lessons, read_comments

DEFAULT = topics.load_taxonomy()
SMALL_PLACE = 50  # remarks
MEETING_FOLDS = 10

Answer = tuple[Lesson, list[str], Choice]  # a remark's meeting, its labels, and what was chosen


def answers(model: TopicModel, lessons: Sequence[Lesson], taxonomy: Taxonomy = DEFAULT) -> list[Answer]:
    return [
        (lesson, labels, choice)
        for lesson in lessons
        for labels, choice in zip(lesson.topics, model.choose(lesson.reading, taxonomy), strict=True)
        if labels
    ]


def share_right(found: Sequence[Answer]) -> str:
    return f"{np.mean([choice.topics[0] in labels for _, labels, choice in found]):.3f} of {len(found)}"


def in_new_places(corpus: list[Lesson], paper: list[Lesson]) -> None:
    found = []
    for fold in FOLDS:
        model = fit(*([each for each in part if each.fold != fold] for part in (corpus, paper)), DEFAULT)
        found += answers(model, [each for each in corpus if each.fold == fold])
    places = [lesson.place for lesson, _, _ in found]
    print(f"The main topic is one of those labelled: {share_right(found)}")
    small = [each for each in found if places.count(each[0].place) < SMALL_PLACE]
    print(f"  in places with under {SMALL_PLACE} remarks: {share_right(small)}")
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1.01)):
        band = [each for each in found if low <= each[2].confidence < high]
        print(f"  at a confidence from {low}: {share_right(band)}")
    further = [topic in labels for _, labels, choice in found for topic in choice.topics[1:]]
    print(f"A second or third topic is labelled: {np.mean(further):.3f} of {len(further)}")
    for most in (1, 3):
        reached = np.mean([labels[0] in choice.topics[:most] for _, labels, choice in found])
        print(f"A filter on the first label finds the remark, given {most} topics at most: {reached:.3f}")


def agreement(corpus: list[Lesson], paper: list[Lesson]) -> list[str]:
    """Print the figures, and return each comment's topic as chosen without its meeting."""
    cities = sorted({lesson.place for lesson in paper})
    by_city = [[each for each in paper if each.place == city] for city in cities]
    by_meeting = [paper[fold::MEETING_FOLDS] for fold in range(MEETING_FOLDS)]
    for title, folds in (("city left out", by_city), ("over meetings", by_meeting)):
        found = []
        for held in folds:
            # Ann Arbor is in both sets.
            others = [each for each in corpus if not each.place.startswith("ann-arbor")]
            found += answers(fit(others, [each for each in paper if each not in held], DEFAULT), held)
        either = np.mean([labels[0] in (choice.topics[0], choice.runner_up) for _, labels, choice in found])
        print(f"Agreement with the paper, {title}: {share_right(found)}; with the runner-up {either:.3f}")
    return [choice.topics[0] for _, _, choice in sorted(found, key=lambda each: paper.index(each[0]))]


def keywords_alone(corpus: list[Lesson], paper: list[Lesson]) -> None:
    """Leave each topic out of training in turn, and add it as a user would."""
    wanted, given = [], []
    for topic in (topic for topic in DEFAULT.topics if topic.name not in VAGUE):
        rest = tuple(other for other in DEFAULT.topics if other != topic)
        added = Taxonomy((Topic(topic.name, keywords=topic.keywords[:4]), *rest))
        for _, labels, choice in answers(fit(corpus, paper, Taxonomy(rest)), paper, added):
            wanted.append(labels[0] == topic.name)
            given.append(choice.topics[0] == topic.name)
    precision, recall, *_ = precision_recall_fscore_support(wanted, given, average="binary")
    print(f"One unseen topic added with four keywords: precision {precision:.3f}, recall {recall:.3f}")


def main() -> None:
    data = Path(sys.argv[1])
    comments, test = read_comments(data), read_comments(data, test=True)
    corpus, paper = corpus_lessons(data), paper_lessons(comments)
    in_new_places(corpus, paper)
    chosen = agreement(corpus, paper)
    on_test = answers(bundled_model(), paper_lessons(test))
    print(f"Agreement on the paper's test rows: {share_right(on_test)}")
    keywords_alone(corpus, paper)

    released = [replace(each, name=names.speaker_name("", each.text)) for each in comments + test]
    findings(released, "its own labels")
    run_up(released)
    chosen += [choice.topics[0] for _, _, choice in on_test]
    findings([replace(each, topic=topic) for each, topic in zip(released, chosen, strict=True)], "our topics")
    false_alarms(released)


if __name__ == "__main__":
    print(timed(main))
