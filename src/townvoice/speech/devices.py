"""Loads Whisper onto a GPU if there is one that works, and otherwise onto the CPU."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from townvoice.errors import TownVoiceError
from townvoice.speech.options import DEVICES, Options

GPU_NEEDS = "It needs NVIDIA's driver and the cuBLAS library of CUDA 12, which CUDA 13 does not include."
log = logging.getLogger(__name__)


def load_whisper(folder: str, options: Options) -> Any:
    """Return CTranslate2's model. A GPU that fails is an error only if `options` ask for it by name."""
    if options.device not in DEVICES:
        raise TownVoiceError(f"There is no device {options.device!r}. Choose from {', '.join(DEVICES)}.")
    if options.device == "cuda" or (options.device == "auto" and ctranslate2.get_cuda_device_count()):
        try:
            return _on_gpu(folder)
        except (RuntimeError, ValueError) as error:
            problem = f"The GPU cannot be used ({error}). {GPU_NEEDS}"
            if options.device == "cuda":
                raise TownVoiceError(f"{problem} Install those, or use --device cpu.") from error
            log.warning(f"{problem} This runs on the CPU.")
    _allow_avx512()
    try:
        return ctranslate2.models.Whisper(folder, "cpu", compute_type="int8", intra_threads=options.threads)
    except RuntimeError as error:
        raise TownVoiceError(f"{folder}: this model is damaged ({error}). Delete it and retry.") from error


def _on_gpu(folder: str) -> Any:
    # Some cards cannot multiply in int8, so each gets the fastest type that it has.
    model = ctranslate2.models.Whisper(folder, "cuda", compute_type="auto")
    # CUDA's libraries load on first use. If one is missing, that should show now and not mid-meeting.
    model.encode(ctranslate2.StorageView.from_array(np.zeros((1, model.n_mels, 100), np.float32)))
    return model


def _allow_avx512() -> None:
    """Have CTranslate2 use its AVX-512 code on a Linux machine that can run it. Unasked, it never does."""
    with suppress(OSError):
        if "avx512_vnni" in Path("/proc/cpuinfo").read_text(encoding="utf-8"):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
