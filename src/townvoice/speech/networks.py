"""The two small ONNX networks: who is talking in ten seconds of sound, and what a voice is like."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from townvoice.errors import TownVoiceError
from townvoice.hub import fetch_model
from townvoice.speech.audio import RATE, Samples
from townvoice.speech.options import DEFAULT_EMBEDDER

SEGMENTATION = "onnx-community/pyannote-segmentation-3.0"
FRAME = 270 / RATE  # seconds between the segmenter's outputs
FIRST_FRAME = 360 / RATE  # where the first one's share of the sound begins
# The segmenter's seven classes are nobody, each of three voices, and each pair of them.
CLASSES = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]], bool)
BANDS = 80
log = logging.getLogger(__name__)


def _session(file: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no common base
        raise TownVoiceError(f"{file}: this is not a working ONNX model. Download it again.") from error


def segmenter_file() -> Path:
    """Return the segmenter's ONNX file, which is downloaded the first time."""
    file = "onnx/model.onnx"
    return fetch_model(SEGMENTATION, [file]) / file


class Segmenter:
    def __init__(self, threads: int) -> None:
        self._session = _session(segmenter_file(), threads)

    def __call__(self, samples: Samples) -> NDArray[np.bool_]:
        """Return, for each frame, which of up to three voices are talking."""
        if not samples.any():
            return np.zeros((int(len(samples) / RATE / FRAME), 3), bool)
        loud = samples / np.abs(samples).max()
        chances = np.exp(self._session.run(None, {"input_values": loud[None, None]})[0][0])
        # Speech that is missed here is never transcribed, so doubt counts as speech.
        chances[:, 0] *= 0.2
        talking: NDArray[np.bool_] = CLASSES[chances.argmax(axis=1)]
        return talking


class Embedder:
    """Any model that maps Kaldi filterbanks, [batch, frames, 80], to a vector."""

    def __init__(self, file: Path, threads: int) -> None:
        self.name = str(file.resolve())
        self._session = _session(file, threads)
        inputs = self._session.get_inputs()
        if len(inputs) != 1 or len(inputs[0].shape) != 3 or inputs[0].shape[-1] != BANDS:
            raise TownVoiceError(
                f"{file}: this model does not take {BANDS} filterbank bands. Use one of WeSpeaker's."
            )
        self._input = inputs[0].name

    def __call__(self, samples: Samples) -> Samples:
        features = filterbank(samples)
        vector: Samples = self._session.run(None, {self._input: (features - features.mean(0))[None]})[-1][0]
        return vector / np.linalg.norm(vector)


def load_embedder(name: str, threads: int) -> Embedder | None:
    """Return the named embedder, or None if the name is `none` or the default cannot be downloaded."""
    if name.lower() == "none":
        return None
    try:
        return Embedder(_embedder_file(name), threads)
    except TownVoiceError as error:
        if name != DEFAULT_EMBEDDER:
            raise
        log.warning(f"{error} Until then, changes of speaker are marked, but speakers are not told apart.")
        return None


def _embedder_file(name: str) -> Path:
    path = Path(name).expanduser()
    if path.is_file():
        return path
    if path.is_dir():
        files = sorted(path.rglob("*.onnx"))
        if len(files) != 1:
            raise TownVoiceError(f"{path}: this folder has {len(files)} .onnx files. Name the embedder's.")
        return files[0]
    parts = name.split("/", 2)
    if len(parts) < 3 or not name.endswith(".onnx") or name.startswith(("/", ".", "~")):
        raise TownVoiceError(
            f"{name}: no such speaker embedder. Name an .onnx file, its folder, "
            "or OWNER/NAME/FILE.onnx on Hugging Face."
        )
    return fetch_model("/".join(parts[:2]), parts[2:]) / parts[2]


def filterbank(samples: Samples) -> Samples:
    """Return log mel energies as Kaldi computes them: 25 ms Hamming windows, 10 ms apart."""
    frames = np.lib.stride_tricks.sliding_window_view(samples * 32768, 400)[::160]
    frames = frames - frames.mean(axis=1, keepdims=True)
    frames = frames - 0.97 * np.concatenate([frames[:, :1], frames[:, :-1]], axis=1)
    power = np.abs(np.fft.rfft(frames * np.hamming(400).astype(np.float32), 512)) ** 2
    energies: Samples = np.log(np.maximum(power @ _mel_bands(), np.finfo(np.float32).eps))
    return energies


@cache
def _mel_bands() -> Samples:
    bins = np.log1p(np.fft.rfftfreq(512, 1 / RATE) / 700)
    centres, width = np.linspace(np.log1p(20 / 700), bins[-1], BANDS + 2, retstep=True)
    bands: Samples = np.maximum(0, 1 - np.abs(bins[:, None] - centres[1:-1]) / width).astype(np.float32)
    return bands
