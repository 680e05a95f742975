"""Finished steps of one transcription, so that an interrupted run resumes where it stopped."""

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

FORMAT = 1
KEPT_SECONDS = 30 * 24 * 3600


def work_folder() -> Path:
    """Return the private folder for unfinished transcriptions, creating it if need be."""
    folder = Path(os.environ.get("TOWNVOICE_WORK") or user_cache_path("townvoice") / "transcribing")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


class Journal:
    """Results by everything that decided them. It goes by the recording's content, not its name."""

    def __init__(self, recording: Path) -> None:
        with recording.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        self._path = work_folder() / f"{digest[:32]}.v{FORMAT}.journal"
        self.track = 0  # the audio track that steps are about
        self._earlier: dict[str, Any] = {}
        with contextlib.suppress(FileNotFoundError):
            for line in self._path.read_bytes().splitlines():
                with contextlib.suppress(ValueError, TypeError):  # the line being written when the run ended
                    key, result = json.loads(line)
                    self._earlier[key] = result

    def recall(self, *step: object) -> Any:
        """Return what this run or an earlier one recorded for this step, or None."""
        return self._earlier.get(_key((self.track, step)))

    def record(self, result: object, *step: object) -> None:
        """Keep a step's result, on disk at once."""
        key = _key((self.track, step))
        self._earlier[key] = result
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([key, result]))

    def discard(self) -> None:
        """Delete this journal and those given up long ago, so that no copy of people's words is left."""
        self._path.unlink(missing_ok=True)
        for other in self._path.parent.glob("*.journal"):
            with contextlib.suppress(FileNotFoundError):
                if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                    other.unlink()


def _key(step: object) -> str:
    return hashlib.sha256(json.dumps(step).encode()).hexdigest()[:24]
