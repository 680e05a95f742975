"""Every meeting that the encoder and the remarks model learn from, with its fold and its weight."""

import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from townvoice.remarks.labelled import Labelled, read_labelled
from training import fictional, meetings
from training.encoder.examples import Example
from training.encoder.targets import from_corpus, from_remarks
from training.folds import fold_of

# These have many long meetings, and Ann Arbor has most of them twice, as captions and with speakers.
PLENTIFUL = ("AA_", "ann-arbor", "SEA_", "austin")


@dataclass(frozen=True)
class Source:
    labelled: Labelled
    example: Example
    weight: float
    fictional: bool = False

    @property
    def fold(self) -> int:
        return fold_of(self.labelled.meeting.name)


def fully_labelled(folder: Path, weight: float, invented: bool) -> list[Source]:
    """Read a folder in the corpus' format. A place with many meetings counts a little less for each."""
    paths = sorted(folder.glob("*.csv"))
    counts = Counter(path.name.split("_")[0] for path in paths)
    return [
        Source(
            *read_labelled(path),
            from_corpus(path),
            weight * counts[path.name.split("_")[0]] ** -0.2,
            invented,
        )
        for path in paths
    ]


def partly_labelled(labelled: Labelled) -> Source:
    """A meeting counts for more if we have labelled its items, and for less if its place has many."""
    example = from_remarks(labelled)
    weight = 0.15 if labelled.meeting.name.startswith(PLENTIFUL) else 0.6
    return Source(labelled, example, weight + 0.4 * (example["item_start"] == 1).any())


def all_sources(data: Path) -> list[Source]:
    """Return the corpus, the other real meetings that have their words in order, and the fictional ones."""
    others = [
        partly_labelled(each)
        for each in meetings.trainable(data)
        if each.ordered
    ]
    with tempfile.TemporaryDirectory() as scratch:
        fictional.convert(fictional.SCRIPTS, Path(scratch))
        return fully_labelled(data / "corpus", 1.3, False) + others + fully_labelled(Path(scratch), 1.0, True)
