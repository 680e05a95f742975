"""The recurrent network that reads a whole meeting's pieces, and how it is fitted. Needs PyTorch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from townvoice.meeting import ITEM_TYPES
from townvoice.remarks.chain import STATES
from townvoice.remarks.decoding import POTENTIALS, plain_weights
from townvoice.remarks.lessons import allowed_states
from townvoice.remarks.span_training import View
from townvoice.remarks.structure import ANSWERS
from training.encoder.examples import UNKNOWN, Example

WIDTH, MEMORY = 80, 48
CROP, BATCH, STEPS, RATE = 400, 12, 900, 6e-3
ASKED = ANSWERS[len(POTENTIALS) :]  # learnt piece by piece, beside the chain
IMPORTANCE = {"public": 0.3, "hearing": 0.3, "period": 0.1, "speaker_change": 0.3, "item_start": 1.5}
DRIFT = 0.15  # scores run a little higher or lower in each town, and under each encoder
TYPE_IMPORTANCE = 0.05
# How often a group of columns is blanked, as a poorer file or another town's model would have it.
BLANKED = {
    "speakers": 0.45,
    "marks": 0.35,
    "clock": 0.25,
    "lexical": 0.35,
    "phrases": 0.3,
    "names": 0.2,
    "encoder": 0.05,
}


@dataclass(frozen=True)
class Sheet:
    """One meeting: what the network reads about each piece, and the right answers."""

    features: Mapping[str, np.ndarray]
    allowed: np.ndarray  # states of the chain of boundaries
    answers: np.ndarray  # a column for each of ASKED, with UNKNOWN where there is no label
    fold: int
    weight: float


def sheet_of(view: View, example: Example, features: Mapping[str, np.ndarray]) -> Sheet:
    positions = view.pieces.positions
    middles = (positions[:-1] + positions[1:]) // 2
    answers = {name: example[name][middles] for name in ASKED}
    in_item = np.where(
        example["hearing_item"][middles] == 1, 1, np.where(answers["comment"] == 1, 0, UNKNOWN)
    )
    answers["hearing"] = np.where(answers["public"] == 1, answers["hearing"], in_item)
    for name in ("speaker_change", "item_start"):
        words = np.flatnonzero(np.diff(example[name] == 1, prepend=False) & (example[name] == 1))
        nearest = np.searchsorted(middles, words).clip(max=len(middles) - 1)
        answers[name] = np.where(example[name][positions[:-1]] == UNKNOWN, UNKNOWN, 0)
        answers[name][nearest] = np.where(example[name][np.maximum(words - 1, 0)] == UNKNOWN, UNKNOWN, 1)
    table = np.column_stack([answers[name] for name in ASKED]).astype(np.float32)
    return Sheet(features, allowed_states(view).astype(np.float32), table, view.fold, view.weight)


class Network(nn.Module):
    def __init__(self, columns: int) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.Dropout(0.12), nn.Linear(columns, WIDTH), nn.ReLU())
        self.remember = nn.LSTM(WIDTH, MEMORY, num_layers=2, batch_first=True, bidirectional=True)
        self.answer = nn.Sequential(nn.Dropout(0.15), nn.Linear(WIDTH + 2 * MEMORY, len(ANSWERS)))
        self.shortcut = nn.Linear(columns, len(ANSWERS))
        nn.init.zeros_(self.shortcut.weight)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        close = self.read(features)
        return self.answer(torch.cat([close, self.remember(close)[0]], -1)) + self.shortcut(features)


class Ensemble(nn.Module):
    def __init__(self, networks: Sequence[Network]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.stack([network(features) for network in self.networks]).mean(0)


def log_total(steps: torch.Tensor) -> torch.Tensor:
    """Return the log of the sum over all paths, multiplying neighbouring steps in pairs to keep it quick."""
    while steps.shape[1] > 1:
        even = steps.shape[1] // 2 * 2
        paired = (steps[:, 0:even:2, :, :, None] + steps[:, 1:even:2, None]).logsumexp(3)
        steps = torch.cat([paired, steps[:, even:]], 1)
    return steps.flatten(1).logsumexp(1)


def loss_of(scores: torch.Tensor, allowed: torch.Tensor, answers: torch.Tensor) -> torch.Tensor:
    weights = torch.from_numpy(plain_weights()).float()
    steps = (weights[0] + scores[..., : len(POTENTIALS)] @ weights[1:]).unflatten(-1, (STATES, STATES))
    free, labelled = log_total(torch.cat([steps, steps - 30 * (1 - allowed[:, :, None])])).chunk(2)
    loss = (free - labelled).sum()
    asked = dict(
        zip(
            ASKED,
            zip(scores[..., len(POTENTIALS) :].unbind(-1), answers.unbind(-1), strict=True),
            strict=True,
        )
    )
    for name, importance in IMPORTANCE.items():
        odds, truth = asked[name]
        weight = (truth != UNKNOWN) * importance
        if name == "hearing":  # what counts is the kind of each remark
            weight = weight * (0.05 + 0.5 * (asked["public"][1] == 1))
        loss += nn.functional.binary_cross_entropy_with_logits(
            odds, truth.clamp(min=0), weight, reduction="sum"
        )
    odds, truth = (torch.stack([asked[name][part] for name in ITEM_TYPES], -1) for part in (0, 1))
    loss -= TYPE_IMPORTANCE * (odds.log_softmax(-1) * truth.clamp(min=0)).sum()
    return loss / len(scores)


def crops(sheets: Sequence[Sheet], random: np.random.Generator) -> Iterator[list[torch.Tensor]]:
    """Endless batches of runs of pieces, drawn more often from where a remark or an item begins."""
    features = np.vstack([np.hstack(list(sheet.features.values())) for sheet in sheets])
    allowed, answers = (
        np.vstack([getattr(sheet, part) for sheet in sheets]) for part in ("allowed", "answers")
    )
    group = np.array([name for name, columns in sheets[0].features.items() for _ in columns.T])
    events = (allowed == np.eye(STATES)[1]).all(axis=1) + 0.5 * (answers[:, ASKED.index("item_start")] == 1)
    interest = np.repeat([sheet.weight for sheet in sheets], [len(sheet.allowed) for sheet in sheets])
    interest = (
        np.convolve(interest, np.ones(CROP), "valid")
        * (0.7 + np.convolve(events, np.ones(CROP), "valid")) ** 0.5
    )
    for firsts in random.choice(len(interest), (STEPS, BATCH), p=interest / interest.sum()):
        rows = firsts[:, None] + np.arange(CROP)
        kept = np.ones((BATCH, 1, len(group)), dtype=np.float32)
        for name, share in BLANKED.items():
            blank = random.random(BATCH) < share
            kept[np.ix_(blank, [0], np.isin(group, [name, "speakers"] if name == "marks" else [name]))] = 0
        drift = random.normal(0, DRIFT, kept.shape).astype(np.float32) * np.isin(
            group, ["encoder", "lexical"]
        )
        yield [
            torch.from_numpy(part) for part in ((features[rows] + drift) * kept, allowed[rows], answers[rows])
        ]


def fit_network(sheets: Sequence[Sheet], seed: int) -> Network:
    torch.manual_seed(seed)
    network = Network(sum(columns.shape[1] for columns in sheets[0].features.values()))
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS, pct_start=0.1)
    for features, allowed, answers in crops(sheets, np.random.default_rng(seed)):
        optimizer.zero_grad()
        loss_of(network(features), allowed, answers).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimizer.step()
        schedule.step()
    return network.eval()


def export(networks: Sequence[Network], path: Path) -> None:
    """Write one ONNX network that gives the mean of their answers."""
    torch.onnx.export(
        Ensemble(networks).eval(),
        (torch.zeros(1, 8, networks[0].shortcut.in_features),),
        path,
        input_names=["features"],
        output_names=["answers"],
        dynamic_axes={name: {1: "pieces"} for name in ("features", "answers")},
        opset_version=17,
        dynamo=False,
    )
