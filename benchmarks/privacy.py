"""How many private details stay readable, and how many addresses under discussion stay.

Run `python -m benchmarks.privacy ../shared/data`, after `training.homes`. Each labelled meeting is read
whole, by models that never saw its place, and without its agenda.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from benchmarks.names import masked_words
from benchmarks.stopwatch import Stopwatch
from townvoice import names, privacy, remarks
from townvoice.meeting import Meeting
from townvoice.privacy.vocabulary import NUMBERS, SMALL_WORDS
from training.folds import fold_of, held_out
from training.marked import Marked, own_meetings, read_marked

FIVE_HOURS = 45_000  # words


def count_masks(marked: Marked, hidden: set[int]) -> Counter[str]:
    """A detail is readable if any word of its number stays or, where it has no number, most of its words."""
    counts: Counter[str] = Counter()
    words = marked.transcript.words
    for detail in marked.private:
        shown = [words[at] for at in detail if at not in hidden]
        numbers = [
            at for at in detail if words[at].traits.number or words[at].key.partition("-")[0] in NUMBERS
        ]
        is_readable = not hidden.issuperset(numbers) if numbers else 2 * len(shown) > len(detail)
        has_rest = any(word.key not in SMALL_WORDS for word in shown)
        counts.update(private=1, readable=int(is_readable), partly=int(has_rest))
    counts.update(discussed=len(marked.discussed), stay=sum(map(hidden.isdisjoint, marked.discussed)))
    labelled = {at for detail in marked.private + marked.discussed for at in detail}
    others = [at for at in hidden if at - 1 not in hidden and labelled.isdisjoint(range(at - 2, at + 4))]
    return counts + Counter(others=len(others), words=len(words))


def seconds_for_five_hours(meeting: Meeting) -> float:
    """The CPU time of names and masks together, with the encoder's scores already known."""
    found = remarks.find_remarks(meeting)
    for other in range(5):  # pushes this meeting out of the caches of recent results
        privacy.mask(str(other))
    with Stopwatch() as spent:
        privacy.find_masks(names.name_speakers(found))
    return spent.cpu * FIVE_HOURS / sum(len(turn.text.split()) for turn in found.turns)


def print_masks(meetings: Iterable[tuple[Meeting, Marked]], *, by_place: bool) -> None:
    places: dict[str, Counter[str]] = defaultdict(Counter)
    for meeting, marked in meetings:
        with held_out(fold_of(marked.name)):
            turns = [turn.text for turn in remarks.make_turns(meeting).turns]
            places[marked.place] += count_masks(marked, masked_words(turns, privacy.spans_by_turn(turns)))
    for place, counts in places.items() if by_place else ():
        print(place, dict(counts))
    total = sum(places.values(), Counter())
    for measure, part, whole in (
        ("Private details that can be read", "readable", "private"),
        ("Private details of which any word stays", "partly", "private"),
        ("Addresses under discussion that stay", "stay", "discussed"),
    ):
        print(f"  {measure}: {total[part]} of {total[whole]}, {total[part] / total[whole]:.1%}")
    print(f"  Other masks: {total['others']:,} in {total['words']:,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--by-place", action="store_true")
    arguments = parser.parse_args()
    paths = sorted((arguments.data / "corpus").glob("*.csv"))
    print("The corpus")
    print_masks(map(read_marked, paths), by_place=arguments.by_place)
    print("The other labelled meetings")
    print_masks(own_meetings(arguments.data), by_place=arguments.by_place)
    longest, marked = read_marked(max(paths, key=lambda path: path.stat().st_size))
    with held_out(fold_of(marked.name)):
        print(f"Names and masks: {seconds_for_five_hours(longest):.2f} s CPU for {FIVE_HOURS:,} words")


if __name__ == "__main__":
    main()
