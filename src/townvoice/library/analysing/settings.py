"""A library's own model and topics, in a form that travels to workers which cannot see its folder."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from townvoice import agenda, remarks, speech, topics
from townvoice.library.folder import Library

Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Listening:
    """How recordings are transcribed."""

    options: speech.Options | None = None
    draft: bool = False  # only the public's periods get the accurate model


@dataclass(frozen=True)
class AnalysisSettings:
    taxonomy: topics.Taxonomy
    model_files: Files = ()
    listening: Listening = Listening()

    @classmethod
    def of(cls, library: Library, listening: Listening | None = None) -> AnalysisSettings:
        """Raises at once if the model or topics are broken, where each meeting would fail in turn."""
        files: Files = ()
        if folder := library.model_folder:
            paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
            files = _read_model(folder, tuple((path, path.stat().st_mtime_ns) for path in paths))
        return cls(topics.library_taxonomy(library.folder), files, listening or Listening())

    @property
    def model(self) -> remarks.Model:
        return _unpack_model(self.model_files)[0] if self.model_files else remarks.load_model()

    @property
    def recap_model(self) -> agenda.RecapModel:
        return _unpack_model(self.model_files)[1] if self.model_files else agenda.load_model()


@lru_cache(maxsize=1)
def _read_model(folder: Path, versions: tuple[tuple[Path, int], ...]) -> Files:
    remarks.load_model(folder)
    return tuple((path.relative_to(folder).as_posix(), path.read_bytes()) for path, _ in versions)


@lru_cache(maxsize=1)
def _unpack_model(files: Files) -> tuple[remarks.Model, agenda.RecapModel, object]:
    """The scratch folder lasts as long as the model is cached, since parts of it load on first use."""
    scratch = tempfile.TemporaryDirectory()
    for name, content in files:
        path = Path(scratch.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return remarks.load_model(Path(scratch.name)), agenda.load_model(Path(scratch.name)), scratch
