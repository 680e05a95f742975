"""From a recording to a transcript with speakers. The heavy libraries load on the first transcription."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from townvoice.meeting import Meeting
from townvoice.progress import Progress
from townvoice.speech.options import Options

__all__ = ["SUFFIXES", "Options", "Progress", "is_recording", "transcribe", "transcribe_public"]

# CTranslate2 reads this as it is imported. Without it, two fifths of the encoder's time go to the kernel,
# which hands out the same memory again and again.
os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "512")

_AUDIO = "aac ac3 aif aiff amr caf flac m4a m4b mka mp2 mp3 oga ogg opus wav weba wma"
_VIDEO = "3gp asf avi flv m2ts m4v mkv mov mp4 mpeg mpg mts mxf ogv ts vob webm wmv"
SUFFIXES = frozenset(f".{suffix}" for suffix in f"{_AUDIO} {_VIDEO}".split())


def is_recording(path: str | os.PathLike[str]) -> bool:
    """Return whether a file's name is that of an audio or video file."""
    return Path(path).suffix.lower() in SUFFIXES


def transcribe(
    path: str | os.PathLike[str], options: Options | None = None, *, progress: Progress | None = None
) -> Meeting:
    """Return everything said in an audio or video file, as segments with speakers."""
    from townvoice.speech.transcription import run

    return run(Path(path), options or Options(), progress, None)


def transcribe_public(
    path: str | os.PathLike[str],
    find_periods: Callable[[Meeting], Sequence[tuple[float, float]]],
    options: Options | None = None,
    *,
    progress: Progress | None = None,
) -> Meeting:
    """Return a quick draft of everything, with the accurate model's words where they may matter.

    That is where the draft is garbled, and in the periods that `find_periods` gives. It is asked about the
    draft, and again about each improved transcript, until it names nothing new.
    """
    from townvoice.speech.transcription import run

    return run(Path(path), options or Options(), progress, find_periods)
