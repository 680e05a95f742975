"""The learnt parts of a recap: a few small forests, each of which answers one question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from townvoice.errors import TownVoiceError
from townvoice.trees import Forest

FILE = "recap.npz"
FORMAT = 1
BUNDLED = Path(__file__).with_name(FILE)

Features = dict[str, float]  # what describes one thing
Columns = dict[str, NDArray[np.float64]]  # what describes many, with a value for each in every column


def table(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float32]:
    """Return the named features of each row, with NaN for those that a row lacks."""
    values = [[row.get(name, np.nan) for name in names] for row in rows]
    return np.array(values, np.float32).reshape(len(rows), len(names))


@dataclass(frozen=True)
class Judge:
    """A forest that answers a yes-or-no question, and the names of the features that it reads."""

    features: tuple[str, ...]
    forest: Forest

    def chances(self, rows: Sequence[Features]) -> NDArray[np.float64]:
        """Return the probability of a yes for each row."""
        return np.asarray(1 / (1 + np.exp(-self.forest.predict(table(rows, self.features)))))

    def log_odds(self, columns: Columns) -> NDArray[np.float64]:
        """Return the log odds of a yes for each thing that the columns describe."""
        unknown = np.full(len(next(iter(columns.values()))), np.nan)
        return self.forest.predict(np.array([columns.get(name, unknown) for name in self.features]).T)


@dataclass(frozen=True)
class RecapModel:
    """A judge for each question, such as "decides": is this vote the item's decision?"""

    judges: Mapping[str, Judge]

    def _arrays(self) -> dict[str, NDArray[np.generic]]:
        return {
            f"{question}.{name}": array
            for question, judge in self.judges.items()
            for name, array in (judge.forest.arrays() | {"names": np.array(judge.features)}).items()
        }

    @cached_property
    def version(self) -> str:
        """A short name that changes whenever the weights do."""
        return blake2b(
            b"".join(each.tobytes() for each in self._arrays().values()), digest_size=6
        ).hexdigest()

    def save(self, folder: Path) -> None:
        """Write `recap.npz` in a folder, which may also hold a remarks model."""
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / FILE, allow_pickle=False, format=FORMAT, **self._arrays())


def load_model(folder: Path | str | None = None) -> RecapModel:
    """Return the recap model in a folder, or the bundled one if no folder is given or it holds none.

    The bundled model answers any question that was not yet asked when the folder's was trained.
    """
    if folder is not None and (Path(folder) / FILE).exists():
        return RecapModel({**_bundled().judges, **_read(Path(folder) / FILE).judges})
    return _bundled()


@cache
def _bundled() -> RecapModel:
    return _read(BUNDLED)


def _read(path: Path) -> RecapModel:
    try:
        with np.load(path, allow_pickle=False) as stored:
            if stored["format"] > FORMAT:
                raise TownVoiceError(f"{path}: a newer TownVoice wrote this model. Upgrade to use it.")
            questions = [key.removesuffix(".names") for key in stored.files if key.endswith(".names")]
            judges = {
                question: Judge(
                    tuple(map(str, stored[f"{question}.names"])),
                    Forest(*(stored[f"{question}.{field.name}"] for field in fields(Forest))),
                )
                for question in questions
            }
    except (BadZipFile, EOFError, KeyError, ValueError) as error:
        raise TownVoiceError(f"{path}: the model is damaged. Train it again, or delete this file.") from error
    return RecapModel(judges)
