"""A recording's sound as 16 kHz mono on the file's own clock, kept on disk so that length costs no memory."""

import logging
import wave
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from townvoice.clock import timestamp
from townvoice.errors import TownVoiceError
from townvoice.progress import Progress
from townvoice.spans import TimeSpan

RATE = 16_000
DRIFT = 0.1  # seconds that the samples may stray from the file's timestamps
LONGEST_DROPOUT = 3600  # a greater jump of the timestamps is a new clock, not lost sound
UNKNOWN_SIZE = 0x7FFF0000  # bytes; a WAV file written as a stream claims this or more
# Before PyAV 19, a title tag that is not UTF-8 is an error unless this is passed. From 19 on, passing it is.
LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
)
Samples = NDArray[np.float32]
log = logging.getLogger(__name__)


class Audio:
    """16-bit samples in a scratch file."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self.duration = scratch.seek(0, 2) / 2 / RATE

    def read(self, start: float, end: float) -> Samples:
        """Return the samples between two times, with silence past the recording's end."""
        first = round(start * RATE)
        samples = np.zeros(round(end * RATE) - first, np.int16)
        self._scratch.seek(2 * first)
        stored = np.frombuffer(self._scratch.read(samples.nbytes), np.int16)
        samples[: len(stored)] = stored
        return np.divide(samples, 32768, dtype=np.float32)

    def splice(self, spans: Iterable[TimeSpan]) -> Samples:
        """Return the samples of several spans, joined end to end."""
        return np.concatenate([self.read(*span) for span in spans])

    def amplify(self, span: TimeSpan, gain: float) -> None:
        """Make the stored sound between two times `gain` times as loud."""
        louder = self.read(span[0], min(span[1], self.duration)) * gain
        self._scratch.seek(2 * round(span[0] * RATE))
        self._scratch.write((louder.clip(-1, 1) * 32767).astype(np.int16).tobytes())


def open_recording(path: Path) -> InputContainer:
    """Open a file for decoding, or say why it is no recording with sound."""
    if not path.is_file():
        cause = "this is a folder" if path.is_dir() else "no such file"
        raise TownVoiceError(f"{path}: {cause}. Name an audio or video file.")
    try:
        # An absolute path, or FFmpeg would take the start of "10:30.mp3" for a protocol.
        container: InputContainer = av.open(str(path.resolve()), "r", **LENIENT_TAGS)
    except av.FFmpegError as error:
        raise TownVoiceError(
            f"{path}: this cannot be read as audio or video ({error.strerror}). "
            "If it is a download, it may be incomplete: download it again."
        ) from error
    if not container.streams.audio:
        container.close()
        raise TownVoiceError(f"{path}: this file has no audio track. Get a copy of the recording with sound.")
    return container


def audio_tracks(container: InputContainer) -> list[int]:
    """Return the positions of the audio tracks, beginning with the one that a player would choose."""
    streams, best = container.streams.audio, container.streams.best("audio")
    return sorted(range(len(streams)), key=lambda at: best is None or streams[at].index != best.index)


def decode(
    path: Path, container: InputContainer, scratch: IO[bytes], progress: Progress, track: int = 0
) -> Audio:
    """Write one audio track to `scratch` and return it, with a notice of any sound that is missing."""
    stream = container.streams.audio[track]
    promised = _promised_seconds(path, container, stream)
    for frame, silence in _on_the_clock(_batches(container, stream), (container.start_time or 0) / 1e6):
        if silence >= 1:
            at = scratch.tell() / 2 / RATE
            log.warning(f"{path}: the file has no sound from {timestamp(at)} to {timestamp(at + silence)}.")
        scratch.seek(2 * round(silence * RATE), 1)
        scratch.write(frame.tobytes())
        done = scratch.tell() / 2 / RATE
        progress("Reading", done, max(promised, done))
    audio = Audio(scratch)
    if not audio.duration:
        raise TownVoiceError(f"{path}: its audio track is empty or damaged. Download it again.")
    if audio.duration < promised - 2 and not _has_all_its_bytes(container, stream, promised):
        log.warning(
            f"{path}: the sound stops at {timestamp(audio.duration)} of {timestamp(promised)}, so only that "
            "much is transcribed. If this is a download, it is incomplete: download it again."
        )
    return audio


def _promised_seconds(path: Path, container: InputContainer, stream: av.AudioStream) -> float:
    """Return the length that the file states for its sound, or 0 if it states none."""
    if container.format.name == "wav":  # FFmpeg goes by the file's size, which hides a truncation
        with suppress(wave.Error, EOFError), wave.open(str(path)) as header:
            if 0 < header.getnframes() * header.getnchannels() * header.getsampwidth() < UNKNOWN_SIZE:
                return float(header.getnframes() / header.getframerate())
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (container.duration or 0) / 1e6


def _has_all_its_bytes(container: InputContainer, stream: av.AudioStream, promised: float) -> bool:
    """Return whether the stated length is only FFmpeg's guess from the size of a bare MP3 or AAC file."""
    bare = container.format.name in ("mp3", "aac")
    return (
        bare
        and promised * (stream.codec_context.bit_rate or container.bit_rate or 0) / 8
        <= (container.size or 0) * 1.01
    )


def _frames(container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """Yield whatever can be decoded. The frames' times show what a damaged packet has cost."""
    try:
        for packet in container.demux(stream):
            try:
                yield from packet.decode()
            except av.FFmpegError:
                continue
    except av.FFmpegError:
        return


def _batches(
    container: InputContainer, stream: av.AudioStream
) -> Iterator[tuple[float | None, NDArray[np.int16]]]:
    """Yield runs of up to a minute of unbroken sound in one format, each with its time in the file."""
    run: list[av.AudioFrame] = []
    seconds, kind = 0.0, None
    for frame in _frames(container, stream):
        new_kind = (frame.format.name, frame.layout.name, frame.sample_rate)
        if run:
            now, then = frame.time, run[0].time
            jumped = now is not None and then is not None and abs(now - then - seconds) > DRIFT
            if jumped or new_kind != kind or seconds >= 60:
                yield run[0].time, _mono(run)
                run, seconds = [], 0.0
        run.append(frame)
        seconds, kind = seconds + frame.samples / frame.sample_rate, new_kind
    if run:
        yield run[0].time, _mono(run)


def _mono(frames: list[av.AudioFrame]) -> NDArray[np.int16]:
    layout = "mono" if frames[0].layout.nb_channels == 1 else "stereo"
    resampler = av.AudioResampler("s16p", layout, RATE, frame_size=4 * RATE)
    parts = [part.to_ndarray() for frame in [*frames, None] for part in resampler.resample(frame)]
    channels = np.concatenate(parts, axis=1).astype(np.float32) if parts else np.zeros((1, 0), np.float32)
    left, right = channels[0], channels[-1]
    # A miswired desk sends one channel upside down, and the plain sum is then silence.
    return np.asarray((left + (right if np.dot(left, right) >= 0 else -right)) / 2).astype(np.int16)


def _on_the_clock(
    batches: Iterator[tuple[float | None, NDArray[np.int16]]], origin: float
) -> Iterator[tuple[NDArray[np.int16], float]]:
    """Yield each batch with the seconds of silence before it in a player, negative for an overlap."""
    position = 0.0
    for time, samples in batches:
        gap = 0.0 if time is None else time - origin - position
        if not -1 < gap < LONGEST_DROPOUT:  # recordings joined end to end
            origin, gap = origin + gap, 0.0
        gap = max(gap, -position) if abs(gap) > DRIFT else 0.0
        yield samples, gap
        position += gap + len(samples) / RATE
