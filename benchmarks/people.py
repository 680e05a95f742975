"""How good the suggestions of who is the same person are, on the names in the corpus.

The remarks and names are the corpus' labelled ones. `people_labels.csv` says, model-labelled, who is one
person, among all the pairs that are suggested or whose names are loosely alike. `--pool` prints those pairs.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from jellyfish import jaro_winkler_similarity
from scipy.cluster.hierarchy import DisjointSet

from townvoice.people import people_in
from townvoice.people.identity import name_parts
from townvoice.people.suggesting import Appearance, suggest
from training.recap_labels import labels_of

LABELS = Path(__file__).with_name("people_labels.csv")
DEVELOPED_ON = ("ann-arbor-mi", "chico-ca", "houston-isd-tx", "minneapolis-mn")
LOOSELY_ALIKE = 0.6


def named_remarks(table: Path) -> Iterator[tuple[str, Appearance]]:
    """Yield each labelled remark that has a name, under an id that holds no name."""
    with table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    labels = labels_of(table)
    for at, label in enumerate(labels["remarks"]):
        if label["name"]:
            row, first, last = label["name"]
            name = " ".join(each["text"] for each in rows[row : row + 9])[first:last]
            own = (
                each
                for each in rows
                if float(each["end"]) > label["start"] and float(each["start"]) < label["end"]
            )
            id, occasion = (
                f"{table.stem}/{at}",
                sum(item["start"] <= label["start"] for item in labels["items"]),
            )
            [person] = people_in([(id, name, None)])
            yield id, Appearance(person, name, " ".join(each["text"] for each in own), (table.stem, occasion))


def loosely_alike(one: str, other: str) -> bool:
    names = name_parts(one), name_parts(other)
    first, last = (jaro_winkler_similarity(names[0][end], names[1][end]) for end in (0, -1))
    return min(first, last) >= LOOSELY_ALIKE and max(first, last) >= 0.85


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pool", action="store_true")
    options = parser.parse_args()
    towns: dict[str, dict[str, Appearance]] = defaultdict(dict)
    for table in sorted((options.data / "corpus").glob("*.csv")):
        towns[table.stem.split("_")[0]] |= named_remarks(table)
    with LABELS.open(encoding="utf-8", newline="") as file:
        labelled = {row["remark"]: row["person"] for row in csv.DictReader(file)}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for town, remarks in towns.items():
        suggested = {frozenset((each.one, each.other)) for each in suggest(remarks.values())}
        truth = {remarks[id].person: person for id, person in labelled.items() if id in remarks}
        right = [pair for pair in suggested if pair <= truth.keys() and len(set(map(truth.get, pair))) == 1]
        joined = DisjointSet(truth)
        first_ids = {each.person: id for id, each in reversed(remarks.items())}
        for pair in combinations(sorted(first_ids.values()), 2) if options.pool else ():
            one, other = (remarks[id] for id in pair)
            if {one.person, other.person} in suggested or loosely_alike(one.name, other.name):
                print(*pair, one.name, other.name, one.text[:140], other.text[:140], sep="\t")
        found = {
            "suggested": len(suggested),
            "right": len(right),
            "needed": len(truth) - len(set(truth.values())),
        }
        found["merged"] = sum(joined.merge(*pair) for pair in right)
        for group in ("All towns", "Developed on" if town in DEVELOPED_ON else "Other towns"):
            counts[group].update(found | {"people": len(first_ids)})
    for group, count in counts.items():
        print(
            f"{group}: {count['people']} names; {count['right']} of {count['suggested']} suggestions right; "
            f"they make {count['merged']} of the {count['needed']} merges that are needed"
        )


if __name__ == "__main__":
    main()
