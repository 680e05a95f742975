"""The stories proposed for the corpus' towns: python -m benchmarks.stories DATA

Remarks and items are found by models that never saw the town. There are two scores.

A matter is a labelled item of business on which five or more people spoke. Its score is the F1 of the story
that matches its remarks best. That is strict: a story rightly holds remarks from other meetings too.

A proposal is apt if its name says what its remarks are about: for at least half of them, a telling word of
the name is in the remark's labelled point or in the labelled title of its item. No method sees either.
"""

import argparse
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from townvoice import privacy, read
from townvoice.agenda import recap_meeting
from townvoice.agenda.labelled import shared
from townvoice.agenda.talk import Talk
from townvoice.people import people_in
from townvoice.remarks import find_remarks
from townvoice.storylines.joining import Said
from townvoice.storylines.proposing import Proposal, propose
from townvoice.words import stem, stems, subject_words
from training.folds import fold_of, held_out
from training.recap_labels import labels_of

FEWEST_MEETINGS = 3  # towns with fewer played no part in developing the method
FEWEST_REMARKS = 5


@dataclass
class Town:
    """A town's remarks and items as a library would publish them, and what the labels say of the remarks."""

    meetings: int = 0
    remarks: list[Said] = field(default_factory=list)
    items: list[Said] = field(default_factory=list)
    matters: list[set[str]] = field(default_factory=list)  # the ids of the remarks on each
    subjects: dict[str, str] = field(default_factory=dict)  # a remark's labelled points and item title

    def add(self, table: Path) -> None:
        with held_out(fold_of(table.name)):
            meeting = recap_meeting(find_remarks(read(table)))
            masks = privacy.find_masks(meeting)
        texts = [
            privacy.withhold(turn.text, [*details, *names])
            for turn, details, names in zip(meeting.turns, masks.details, masks.names, strict=True)
        ]
        labels, talk, matters = labels_of(table), Talk(meeting), defaultdict(set)
        remarks = {f"{table.stem}/{at}": remark for at, remark in enumerate(meeting.remarks)}
        people = people_in([(id, remark.name, remark.speaker) for id, remark in remarks.items()])
        for (id, remark), person in zip(remarks.items(), people, strict=True):
            text = " ".join(texts[turn] for turn in remark.turns)
            self.remarks.append(Said(id, text, f"{table.stem}/item {remark.item}", person, table.stem))
            for label in (label for label in labels["remarks"] if shared(remark, label) >= 0.5):
                item = {} if label["item"] is None else labels["items"][label["item"]]
                points = [talk.quote(range(*map(talk.word_at, times))) for times in label["point"]]
                self.subjects[id] = " ".join([item.get("title") or "", *points])
                if item.get("type") == "business":
                    matters[label["item"]].add(id)
        self.items += [
            Said(f"{table.stem}/item {at}", item.title or "", meeting=table.stem)
            for at, item in enumerate(meeting.items)
            if item.type in ("business", "report")
        ]
        self.matters += [ids for ids in matters.values() if len(ids) >= FEWEST_REMARKS]
        self.meetings += 1

    def is_apt(self, proposal: Proposal) -> bool:
        telling = set(map(stem, subject_words(proposal.name)))
        subjects = [stems(self.subjects.get(id, "")) for id in proposal.members.remarks]
        return mean(not telling.isdisjoint(subject) for subject in subjects) >= 0.5


def read_towns(tables: Sequence[Path]) -> dict[str, Town]:
    towns: dict[str, Town] = defaultdict(Town)
    for table in tables:
        towns[table.stem.split("_")[0]].add(table)
    return dict(towns)


def report(towns: Mapping[str, Town]) -> None:
    scores, aptness = defaultdict(list), defaultdict(list)
    for name, town in towns.items():
        group = "Developed on" if town.meetings >= FEWEST_MEETINGS else "Other towns"
        proposals = propose(town.remarks, town.items, town=name)
        listed = (
            f"{each.name}{'' if town.is_apt(each) else '?'} ({len(each.members.remarks)} at {each.meetings})"
            for each in proposals
        )
        print(f"{name}, {len(town.remarks)} remarks: {'; '.join(listed)}", flush=True)
        aptness[group] += map(town.is_apt, proposals)
        stories = [set(each.members.remarks) for each in proposals]
        for ids in town.matters:
            matches = (2 * len(ids & story) / (len(ids) + len(story)) for story in stories)
            scores[group].append(max(matches, default=0))
    for group, own in scores.items():
        print(f"{group}: {sum(aptness[group])} of {len(aptness[group])} proposals are apt;", end=" ")
        print(f"mean F1 {mean(own):.2f} over {len(own)} matters, {sum(f >= 0.5 for f in own)} at 0.5 or more")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--town", default="", help="only towns whose name starts so")
    options = parser.parse_args()
    report(read_towns(sorted((options.data / "corpus").glob(f"{options.town}*.csv"))))
