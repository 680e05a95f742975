"""How often a remark gets the right name, and how often a name stays in a bulk output.

Run `python -m benchmarks.names ../shared/data`, after `training.names`. Each meeting of the corpus is read by
models that never saw its place, and its remarks are found, not given.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from townvoice import names, remarks
from townvoice.meeting import Meeting
from townvoice.names.transcript import transcript_of
from townvoice.spans import Span
from training.folds import fold_of, held_out
from training.marked import Marked, read_marked
from training.names import is_same_name


def masked_words(turns: Sequence[str], masks: Sequence[Sequence[Span]]) -> set[int]:
    """Return the positions of the words that the masks touch."""
    transcript, hidden, start = transcript_of(turns), set(), 0
    for turn, spans in zip(turns, masks, strict=True):
        hidden.update(at for first, end in spans for at in transcript.words_in((start + first, start + end)))
        start += len(turn) + 1
    return hidden


def count_names(found: Meeting, marked: Marked) -> Counter[str]:
    """A found remark is compared with a labelled one that shares half of their words."""
    counts: Counter[str] = Counter()
    transcript = transcript_of(turn.text for turn in found.turns)
    for remark in found.remarks:
        own = transcript.extent(remark)
        for label in marked.remarks:
            shared = min(own.stop, label.words.stop) - max(own.start, label.words.start)
            if label.sure and 2 * shared > len(own) + len(label.words) - shared:
                is_right = bool(remark.name) and is_same_name(remark.name, marked.said(label.name))
                counts.update(
                    nameable=int(bool(label.name)), given=int(bool(remark.name)), right=int(is_right)
                )
    return counts


def count_leaks(found: Meeting, marked: Marked) -> Counter[str]:
    """Every labelled name counts, whether or not its remark was found."""
    counts: Counter[str] = Counter()
    hidden, words = (
        masked_words([turn.text for turn in found.turns], names.public_names(found)),
        marked.transcript.words,
    )
    for label in marked.remarks:
        counts.update(words=len(label.words), masked=len(hidden.intersection(label.words)))
        if parts := [at for at in label.name or () if len(words[at].key) > 1]:
            stay = [at not in hidden for at in parts]
            counts.update(labelled=1, whole=int(all(stay)), part=int(any(stay)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--by-place", action="store_true")
    arguments = parser.parse_args()
    places: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted((arguments.data / "corpus").glob("*.csv")):
        meeting, marked = read_marked(path)
        with held_out(fold_of(marked.name)):
            found = remarks.find_remarks(meeting)
            places[marked.place] += count_names(found, marked) + count_leaks(found, marked)
    for place, counts in places.items() if arguments.by_place else ():
        print(place, dict(counts))
    total = sum(places.values(), Counter())
    for measure, part, whole in (
        ("Names that are right", "right", "given"),
        ("Named speakers who get their name", "right", "nameable"),
        ("Labelled names that stay whole in a bulk output", "whole", "labelled"),
        ("Labelled names of which any word stays", "part", "labelled"),
        ("Words of remarks masked as names", "masked", "words"),
    ):
        print(f"{measure}: {total[part]:,} of {total[whole]:,}, {total[part] / total[whole]:.1%}")


if __name__ == "__main__":
    main()
