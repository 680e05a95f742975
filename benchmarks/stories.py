"""The stories proposed for the corpus' towns, from remarks and items found by models that never saw them.

A matter is a labelled item of business on which five or more people spoke. Its score is the F1 of the story
that matches its remarks best. That is strict: a story rightly holds remarks from other meetings too.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from townvoice import privacy, read
from townvoice.agenda import recap_meeting
from townvoice.agenda.labelled import shared
from townvoice.people import people_in
from townvoice.remarks import find_remarks
from townvoice.storylines.joining import Said
from townvoice.storylines.proposing import propose
from training.folds import fold_of, held_out
from training.recap_labels import labels_of

DEVELOPED_ON = ("ann-arbor-mi", "chico-ca", "houston-isd-tx", "minneapolis-mn")
FEWEST_MEETINGS, FEWEST_REMARKS = 3, 5


def read_town(tables: Sequence[Path]) -> tuple[list[Said], list[Said], list[set[str]]]:
    """Return a town's remarks and items as a library would publish them, and the remarks on each matter."""
    remarks, items, matters = [], [], defaultdict(set)
    for table in tables:
        with held_out(fold_of(table.name)):
            meeting = recap_meeting(find_remarks(read(table)))
            masks = privacy.find_masks(meeting)
        texts = [
            privacy.withhold(turn.text, [*details, *names])
            for turn, details, names in zip(meeting.turns, masks.details, masks.names, strict=True)
        ]
        labels, ids = labels_of(table), [f"{table.stem}/{at}" for at in range(len(meeting.remarks))]
        people = people_in(
            [(id, each.name, each.speaker) for id, each in zip(ids, meeting.remarks, strict=True)]
        )
        for id, person, remark in zip(ids, people, meeting.remarks, strict=True):
            text = " ".join(texts[turn] for turn in remark.turns)
            remarks.append(Said(id, text, f"{table.stem}/item {remark.item}", person, table.stem))
            for label in labels["remarks"]:
                at = label["item"]
                if (
                    at is not None
                    and labels["items"][at]["type"] == "business"
                    and shared(remark, label) >= 0.5
                ):
                    matters[table.stem, at].add(id)
        items += [
            Said(f"{table.stem}/item {at}", item.title or "")
            for at, item in enumerate(meeting.items)
            if item.type in ("business", "report")
        ]
    return remarks, items, [ids for ids in matters.values() if len(ids) >= FEWEST_REMARKS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--town", help="only towns whose name starts so")
    options = parser.parse_args()
    towns, scores = defaultdict(list), defaultdict(list)
    for table in sorted((options.data / "corpus").glob(f"{options.town or ''}*.csv")):
        towns[table.stem.split("_")[0]].append(table)
    for town, tables in towns.items():
        if len(tables) < FEWEST_MEETINGS:
            continue
        remarks, items, matters = read_town(tables)
        proposals = propose(remarks, items, town=town)
        listed = "; ".join(
            f"{each.name} ({len(each.members.remarks)} at {each.meetings})" for each in proposals
        )
        print(f"{town}, {len(remarks)} remarks: {listed}", flush=True)
        stories = [set(each.members.remarks) for each in proposals]
        for ids in matters:
            best = max((2 * len(ids & story) / (len(ids) + len(story)) for story in stories), default=0)
            scores["Developed on" if town in DEVELOPED_ON else "Other towns"].append(best)
    for group, own in scores.items():
        print(
            f"{group}: mean F1 {mean(own):.2f} over {len(own)} matters; {sum(f >= 0.5 for f in own)} at 0.5+"
        )


if __name__ == "__main__":
    main()
