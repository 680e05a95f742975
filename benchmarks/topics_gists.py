"""Topics and gists in new places, from bare transcripts: python -m benchmarks.topics_gists ../shared/data"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

from benchmarks.corpus import Scorer
from benchmarks.stopwatch import timed
from townvoice import agenda, pipeline, read
from townvoice.meeting import Meeting
from townvoice.topics import assign, gist, load_taxonomy
from training import topics, topics_gists
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.topics_data import corpus_lessons, paper_lessons, read_comments

SHOWN = ("topic", "gist precision", "gist given")
SMALL_PLACE = 50  # remarks


def recapped(data: Path) -> Iterator[Meeting]:
    """Yield each meeting of the corpus as recapped by models that never saw its place."""
    lessons = corpus_lessons(data), paper_lessons(read_comments(data))
    examples = topics_gists.read_examples(data)
    for fold in FOLDS:
        for_topics = topics.fit(
            *([each for each in part if each.fold != fold] for part in lessons), load_taxonomy()
        )
        for_gists = topics_gists.fit([each for each in examples if each.fold != fold])
        for_items = agenda.load_model(folder_of(fold))
        with (
            held_out(fold),
            patch.object(assign, "bundled_model", return_value=for_topics),
            patch.object(gist, "bundled_model", return_value=for_gists),
        ):
            tables = (
                table for table in sorted((data / "corpus").glob("*.csv")) if fold_of(table.stem) == fold
            )
            yield from [pipeline.recap(read(table), recap_model=for_items) for table in tables]


def print_scores(scorer: Scorer, meetings: Sequence[Meeting]) -> None:
    places = list(scorer.by_place(meetings).values())
    small = [counts for counts in places if counts["labelled"] < SMALL_PLACE]
    for heading, group in (("All places", places), (f"Places with under {SMALL_PLACE} remarks", small)):
        counts = sum(group, Counter())
        scores = scorer.script["scores"](counts)
        print(f"{heading}, {counts['matched']} found:", ", ".join(f"{name} {scores[name]}" for name in SHOWN))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print(timed(lambda: print_scores(Scorer(folder), list(recapped(folder)))))
