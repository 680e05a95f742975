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
class TranscriptionSettings:
    """How recordings are transcribed."""

    options: speech.Options | None = None
    draft: bool = False  # only the public's periods get the accurate model


@dataclass(frozen=True)
class AnalysisSettings:
    """The topics, model files and transcription options that a library analyses meetings with."""

    taxonomy: topics.Taxonomy
    model_files: Files = ()
    transcription: TranscriptionSettings = TranscriptionSettings()

    @classmethod
    def of(cls, library: Library, transcription: TranscriptionSettings | None = None) -> AnalysisSettings:
        """Read a library's own model and topics. If either is broken, this raises before any work begins."""
        files: Files = ()
        if folder := library.model_folder:
            paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
            files = _read_model(folder, tuple((path, path.stat().st_mtime_ns) for path in paths))
        return cls(topics.library_taxonomy(library.folder), files, transcription or TranscriptionSettings())

    @property
    def model(self) -> remarks.Model:
        return _unpack_model(self.model_files).remarks_model if self.model_files else remarks.load_model()

    @property
    def recap_model(self) -> agenda.RecapModel:
        return _unpack_model(self.model_files).recap_model if self.model_files else agenda.load_model()


@lru_cache(maxsize=1)
def _read_model(folder: Path, versions: tuple[tuple[Path, int], ...]) -> Files:
    """Check a model folder, and return its files.

    `versions` holds their times, so that changes are noticed.
    """
    remarks.load_model(folder)
    return tuple((path.relative_to(folder).as_posix(), path.read_bytes()) for path, _ in versions)


@dataclass(frozen=True)
class _UnpackedModel:
    remarks_model: remarks.Model
    recap_model: agenda.RecapModel
    folder: tempfile.TemporaryDirectory[str]


@lru_cache(maxsize=1)
def _unpack_model(files: Files) -> _UnpackedModel:
    """Write a model's files to a temporary folder, and return the remarks and recap models with that folder.

    The folder must last as long as the models are cached, since parts of them load on first use.
    """
    scratch = tempfile.TemporaryDirectory()
    for name, content in files:
        path = Path(scratch.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    folder = Path(scratch.name)
    return _UnpackedModel(remarks.load_model(folder), agenda.load_model(folder), scratch)
