"""MPNet, which is too slow to ship but reads the same word pieces, so the encoder can learn from it."""

from collections.abc import Mapping

import torch
from torch import nn

from townvoice.encoder.tokens import CLOSING, OPENING
from training.encoder.network import Network
from training.encoder.passages import TOKENS

TEACHER = "sentence-transformers/all-mpnet-base-v2"
OWN_PIECES, OWN_PLACES = 4, 2  # rows that MPNet has before BERT's first
OWN_OPENING, OWN_CLOSING = 0, 2
EXACT, FARTHEST = 8, 128  # distances below the first have a class each; as many classes reach to the second
BERT_NAMES = {
    "attn.q": "self.query", "attn.k": "self.key", "attn.v": "self.value", "attn.o": "output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}  # fmt: skip


def as_bert(stock: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Return MPNet's weights under BERT's names and in the order of its vocabulary."""
    renamed = dict(stock)
    for own, berts in BERT_NAMES.items():
        renamed = {name.replace(own, berts): weights for name, weights in renamed.items()}
    words, places = (stock[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position"))
    shifted = words[OWN_PIECES:].clone()
    shifted[[OPENING, CLOSING]] = words[[OWN_OPENING, OWN_CLOSING]]
    return renamed | {
        "embeddings.word_embeddings.weight": shifted,
        "embeddings.position_embeddings.weight": places[OWN_PLACES:],
        "embeddings.token_type_embeddings.weight": torch.zeros_like(places),
    }


class Teacher(Network):
    def __init__(self, stock: Mapping[str, torch.Tensor]) -> None:
        super().__init__(as_bert(stock))
        ahead = torch.arange(TOKENS) - torch.arange(TOKENS)[:, None]
        distance = ahead.abs()
        far = (distance.clamp(min=EXACT) / EXACT).log() / torch.tensor(FARTHEST / EXACT).log()
        classes = torch.where(distance < EXACT, distance, EXACT + (EXACT * far).long().clamp(max=EXACT - 1))
        added = stock["encoder.relative_attention_bias.weight"][classes + 2 * EXACT * (ahead > 0)]
        self.added = nn.Buffer(added.permute(2, 0, 1)[None].contiguous(), persistent=False)

    def nearness(self, length: int) -> torch.Tensor:
        return self.added[..., :length, :length]
