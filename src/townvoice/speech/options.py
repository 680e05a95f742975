"""What a user may choose about a transcription."""

import os
from dataclasses import dataclass, field

DEFAULT_EMBEDDER = "Wespeaker/wespeaker-voxceleb-resnet34-LM/voxceleb_resnet34_LM.onnx"
DEVICES = ("auto", "cpu", "cuda")


def _default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(asked) if asked.isdigit() else min(cores, 8)


@dataclass(frozen=True, slots=True)
class Options:
    # A Whisper size, hub name or folder.
    model: str = field(default_factory=lambda: os.environ.get("TOWNVOICE_WHISPER") or "small")
    draft_model: str = "tiny"  # finds the public's periods for `transcribe_public`
    # An .onnx file, its folder, OWNER/NAME/FILE.onnx on the hub, or "none".
    embedder: str = field(default_factory=lambda: os.environ.get("TOWNVOICE_EMBEDDER") or DEFAULT_EMBEDDER)
    language: str | None = None  # detected if not given
    vocabulary: tuple[str, ...] = ()  # local names, spelt as they should be
    device: str = "auto"
    threads: int = field(default_factory=_default_threads)
