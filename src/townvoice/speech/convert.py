"""A Whisper model from the hub or a folder, converted once to CTranslate2's int8 format."""

import hashlib
import json
import logging
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from townvoice.errors import TownVoiceError
from townvoice.hub import fetch_model, models_folder

SIZES = ("tiny", "base", "small", "medium", "large-v2", "large-v3", "large-v3-turbo")
SHORT_NAMES = {*SIZES, *(f"{size}.en" for size in SIZES[:4])}
SETTINGS = ("config.json", "tokenizer.json")
WEIGHTS = ("generation_config.json", "model.safetensors")
log = logging.getLogger(__name__)


def whisper_folder(name: str) -> Path:
    """Return the folder of a model in CTranslate2's format, downloading and converting it if need be."""
    if name.lower() in SHORT_NAMES and not (Path(name) / "config.json").is_file():
        name = f"openai/whisper-{name.lower()}"
    if not Path(name).is_dir() and not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        raise TownVoiceError(
            f"{name}: no such Whisper model. Give a size ({', '.join(SIZES)}), "
            "OWNER/NAME on Hugging Face, or a folder."
        )
    # OpenAI's files are known beforehand, so a message can name them all. Of others, the configuration tells.
    source = fetch_model(name, [*SETTINGS, *(WEIGHTS if name.startswith("openai/") else ())])
    try:
        config = json.loads((source / "config.json").read_bytes())
        if "suppress_ids" in config:  # converted already, as faster-whisper's models are
            return fetch_model(name, ["model.bin"]) if _has_vocabulary(source) else _fetch_converted(name)
        if config.get("model_type") != "whisper":
            raise TownVoiceError(f"{name} is not a Whisper model. Try --whisper small.")
        weights = fetch_model(name, WEIGHTS) / "model.safetensors"
        stamp = f"{weights.resolve()} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
        target = models_folder() / f"{source.name}-int8-{hashlib.sha256(stamp.encode()).hexdigest()[:8]}"
        if not target.is_dir():
            log.warning(f"Converting {name} to int8. This is done only once.")
            _save(_build_spec(source, config), source, target)
    except (ValueError, KeyError, TypeError, SafetensorError) as error:
        raise TownVoiceError(
            f"{source}: this model cannot be converted ({error}). Download it again."
        ) from error
    return target


def _has_vocabulary(folder: Path) -> bool:
    return any(folder.glob("vocabulary.*"))


def _fetch_converted(name: str) -> Path:
    try:
        return fetch_model(name, ["vocabulary.txt", "model.bin"])
    except TownVoiceError:  # newer conversions keep the vocabulary as JSON
        return fetch_model(name, ["vocabulary.json", "model.bin"])


def _save(spec: Any, source: Path, target: Path) -> None:
    """Write the model whole or not at all, so that an interrupted conversion is never loaded."""
    spec.validate()
    spec.optimize(quantization="int8")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch) / "model"
        folder.mkdir()
        spec.save(str(folder))
        shutil.copy(source / "tokenizer.json", folder)
        if not target.is_dir():  # another process may have been quicker
            folder.rename(target)


def _build_spec(source: Path, config: dict[str, Any]) -> Any:
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", framework="numpy") as tensors:
        _copy_weights(spec, tensors)

    generation = json.loads((source / "generation_config.json").read_bytes())
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    upper_half = [(layer, head) for layer in range(layers // 2, layers) for head in range(heads)]
    spec.config.alignment_heads = generation.get("alignment_heads") or upper_half
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    named = min(tokenizer.get_vocab_size(), config["vocab_size"])
    times = [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - named)]
    spec.register_vocabulary([tokenizer.id_to_token(token) for token in range(named)] + times)
    return spec


def _copy_weights(spec: Any, tensors: Any) -> None:
    def tensor(name: str) -> Any:
        return tensors.get_tensor(f"model.{name}").astype(np.float32, copy=False)

    def linear(target: Any, *names: str) -> None:
        """Several projections become one matrix. Whisper's keys have no bias."""
        weights = [tensor(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else tensor(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        target.weight, target.bias = np.concatenate(weights), np.concatenate(biases)

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(target: Any, name: str, groups: tuple[str, ...]) -> None:
        for projection, group in zip(target.linear, groups, strict=False):
            linear(projection, *(f"{name}.{letter}_proj" for letter in group))
        linear(target.linear[-1], f"{name}.out_proj")
        norm(target.layer_norm, f"{name}_layer_norm")

    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ("q", "kv"))
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = tensor("decoder.embed_tokens.weight")
    spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")
