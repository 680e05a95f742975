"""MiniLM-L12 with one output for each of the encoder's questions, and its export to 8-bit ONNX."""

import shutil
import tempfile
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn

from townvoice.encoder.columns import COLUMNS

PRETRAINED = "sentence-transformers/all-MiniLM-L12-v2"
WIDTH, HEADS, LAYERS = 384, 12, 12
DROPOUT = 0.1
LEVELS, LEVEL_GAP = 16, 0.335  # the gap, in standard deviations, that loses least of a normal distribution


def vocabulary_file() -> Path:
    return Path(hf_hub_download(PRETRAINED, "vocab.txt"))


class WordVectors(nn.Module):
    """The pretrained word vectors, two numbers to a byte. They are never trained, so they learn no name."""

    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        spread = vectors - vectors.mean(0)
        gaps = LEVEL_GAP * spread.std(1, keepdim=True)
        high, low = (spread / gaps + LEVELS / 2).floor().clamp(0, LEVELS - 1).chunk(2, 1)
        self.packed = nn.Buffer((high * LEVELS + low).to(torch.uint8))
        self.gaps, self.mean = nn.Buffer(gaps), nn.Buffer(vectors.mean(0))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        packed = self.packed[ids].float()
        high = (packed / LEVELS).floor()
        levels = torch.cat([high, packed - high * LEVELS], -1) - (LEVELS - 1) / 2
        return self.mean + levels * self.gaps[ids]


class Layer(nn.Module):
    """A BERT layer with no mask, since windows are never padded."""

    def __init__(self) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        windows = states.shape[0]
        query, key, value = (
            self.attend(states).view(windows, -1, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4).unbind(0)
        )
        heard = nn.functional.scaled_dot_product_attention(query, key, value, None, DROPOUT * self.training)
        heard = heard.transpose(1, 2).reshape(windows, -1, WIDTH)
        states = self.first_norm(states + self.drop(self.mix(heard)))
        return self.second_norm(states + self.drop(self.narrow(nn.functional.gelu(self.widen(states)))))


class Network(nn.Module):
    def __init__(self) -> None:
        """Start from the pretrained weights."""
        super().__init__()
        stock = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.words = WordVectors(stock["embeddings.word_embeddings.weight"])
        self.places = nn.Parameter(stock["embeddings.position_embeddings.weight"].clone())
        plain = stock["embeddings.token_type_embeddings.weight"][0]
        self.capitals = nn.Embedding.from_pretrained(torch.stack([plain, plain]), freeze=False)
        self.norm, self.drop = nn.LayerNorm(WIDTH, 1e-12), nn.Dropout(DROPOUT)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.answer = nn.Linear(WIDTH, len(COLUMNS))

        def copy(module: nn.Module, *names: str) -> None:
            parts = ("weight", "bias")
            module.load_state_dict(
                {part: torch.cat([stock[f"{name}.{part}"] for name in names]) for part in parts}
            )

        copy(self.norm, "embeddings.LayerNorm")
        for number, layer in enumerate(self.layers):
            at = f"encoder.layer.{number}"
            copy(layer.attend, *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
            copy(layer.mix, f"{at}.attention.output.dense")
            copy(layer.first_norm, f"{at}.attention.output.LayerNorm")
            copy(layer.widen, f"{at}.intermediate.dense")
            copy(layer.narrow, f"{at}.output.dense")
            copy(layer.second_norm, f"{at}.output.LayerNorm")

    def forward(self, ids: torch.Tensor, capitals: torch.Tensor) -> torch.Tensor:
        states = self.drop(self.norm(self.words(ids) + self.capitals(capitals) + self.places[: ids.shape[1]]))
        for layer in self.layers:
            states = layer(states)
        return self.answer(states)


def export(network: Network, folder: Path) -> None:
    """Write `network.onnx` and `vocabulary.txt`, which are all that the product needs."""
    from onnxruntime.quantization import QuantType, quantize_dynamic

    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(vocabulary_file(), folder / "vocabulary.txt")
    sample = torch.zeros((1, 16), dtype=torch.int64)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch) / "full.onnx"
        torch.onnx.export(
            network.eval(),
            (sample, sample.clone()),
            full,
            input_names=["ids", "capitals"],
            output_names=["scores"],
            dynamic_axes={name: {1: "tokens"} for name in ("ids", "capitals", "scores")},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights keep processors without VNNI from overflowing.
        quantize_dynamic(
            full,
            folder / "network.onnx",
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=["/answer/MatMul"],
        )
