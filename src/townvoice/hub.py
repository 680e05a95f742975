"""Find the larger models in the user's folder or the local cache, or download them from Hugging Face."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from townvoice.errors import TownVoiceError


class DownloadError(TownVoiceError):
    """A model is not on this machine, and the hub cannot be reached or does not have it."""


def models_folder() -> Path:
    return Path(os.environ.get("TOWNVOICE_MODELS") or user_cache_path("townvoice") / "models")


def fetch_model(name: str, files: Sequence[str]) -> Path:
    """Return the folder that holds a model's `files`, downloading any that are missing.

    `name` is the model's name on Hugging Face, or a folder of the user's own.
    """
    own_folder = Path(name).is_dir()
    folder = Path(name) if own_folder else models_folder() / name.replace("/", "--")
    missing = [file for file in files if not (folder / file).is_file()]
    if not missing:
        return folder
    if own_folder:
        raise TownVoiceError(f"{folder}: this model folder lacks {', '.join(missing)}.")

    from huggingface_hub import hf_hub_download

    try:
        for file in missing:
            hf_hub_download(name, file, local_dir=folder)
    except Exception as error:  # the hub client has no common base for offline, refused and unknown
        raise DownloadError(
            f"Could not download the model {name} ({type(error).__name__}). Download {', '.join(missing)} "
            f"from https://huggingface.co/{name} and put them, under the same names, in {folder}."
        ) from error
    return folder
