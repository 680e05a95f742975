"""Three folds by place, shared by everything that learns from the corpus."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from platformdirs import user_cache_path

from townvoice import encoder
from townvoice.cache import kept_in
from townvoice.names import model as names_model
from townvoice.privacy import homes
from townvoice.remarks.model import NETWORK, Model, read_model
from townvoice.scorer import Scorer

WORK = Path(os.environ.get("TOWNVOICE_FOLDS") or user_cache_path("townvoice") / "folds")

HOW_TO_BUILD = "Build the folds' models with `python -m training.encoder DATA`, then `training.remarks`."
FOLDS = range(3)
# A meeting's name starts with one of these. Bodies that share a city or its procedure share a fold.
PLACES = (
    (
        "ann-arbor", "aa_", "houston", "buffalo", "frederick-county", "omaha", "taos", "girdwood", "dublin",
        "new-orleans", "atherton", "lowell", "wausau", "palm-beach", "st-charles", "emporia", "tulsa",
        "chicago", "boothbay", "ls_", "js_",
    ),
    (
        "minneapolis", "brooklyn", "manhattan-cb", "new-york", "el-paso", "katy", "scranton", "clayton",
        "kronenwetter", "youngsville", "federal-way", "milton", "mt-san-antonio", "knoxville", "huntsville",
        "cambridge-nz", "te-awamutu", "austin", "ro_", "rch_",
    ),
    (
        "chico", "portland", "san-francisco", "sfmta", "fayetteville", "denver", "los-angeles", "half-moon",
        "lordstown", "marathon", "romulus", "sea_", "oak", "manhattan-ks", "canada-bay", "south-portland",
        "philadelphia",
    ),
)  # fmt: skip


def fold_of(meeting_name: str) -> int:
    """Return the fold of a meeting's place. Any other, such as a fictional one, gets one by its name."""
    name = meeting_name.lower()
    listed = (fold for fold in FOLDS if name.startswith(PLACES[fold]))
    return next(listed, zlib.crc32(name.split("_")[0].encode()) % len(FOLDS))


def folder_of(fold: int) -> Path:
    """Return where the models that never saw this fold are kept."""
    return WORK / f"without-{fold}"


def are_built() -> bool:
    return all((folder_of(fold) / NETWORK).is_file() for fold in FOLDS)


class KeptScores:
    """A `cache.Store` on disk, so that each fold's encoder reads each meeting only once."""

    def connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(WORK / "scores.sqlite3", timeout=120)
        database.execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, result BLOB)")
        return database

    def fetch(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        with closing(self.connect()) as database:
            query = "SELECT key, result FROM results WHERE key = ?"
            return dict(row for key in keys for row in database.execute(query, [key]))

    def keep(self, results: Mapping[bytes, bytes]) -> None:
        with closing(self.connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", results.items())


@cache
def encoder_without(fold: int) -> encoder.Encoder:
    if not (folder := folder_of(fold) / "shared").is_dir():
        raise SystemExit(f"{folder}: there is no encoder here. {HOW_TO_BUILD}")
    return encoder.Encoder(folder)


@cache
def model_without(fold: int) -> Model:
    return replace(read_model(folder_of(fold)), network=folder_of(fold) / NETWORK)


@cache
def names_without(fold: int) -> names_model.NameModel:
    """Until `training.names` has run, the bundled model stands in, so that remarks can be trained first."""
    folder = folder_of(fold) / "names"
    return names_model.NameModel.load(folder if folder.is_dir() else names_model.BUNDLED)


@cache
def homes_without(fold: int) -> Scorer:
    return Scorer.load(folder_of(fold) / homes.MODEL_FILE.name)


@contextmanager
def held_out(fold: int) -> Iterator[None]:
    """Within this block, the encoder and the default remarks model are ones that never saw the fold."""
    with (
        encoder.using(encoder_without(fold)),
        kept_in(KeptScores()),
        patch("townvoice.remarks.model.bundled_model", lambda: model_without(fold)),
        patch.object(names_model, "bundled_model", lambda: names_without(fold)),
        patch.object(homes, "bundled_scorer", lambda: homes_without(fold)),
    ):
        yield
