"""Fine-tuning on windows drawn mostly from where something happens."""

import copy
import time
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch

from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.encoder.tokens import CLOSING, Tokenizer
from training.captioning import without_punctuation
from training.encoder.examples import UNKNOWN, Example
from training.encoder.network import Network, vocabulary_file
from training.encoder.variations import flags, varied

LENGTHS = (160, 208, 256)  # tokens; the product's windows vary as much
BATCH_TOKENS = 1700
LEAD_IN, PASSAGE = 80, 360  # words before the one drawn, and in all
DRAWS = 8000
# How much more often a window is drawn when it holds one of these.
INTEREST = {"remark_start": 1.8, "remark_end": 0.7, "item_start": 1.5, "decided": 1.0, "denied": 3.0,
            "postponed": 2.0, "private": 1.5}  # fmt: skip
# Rare answers weigh more, or their loss would be lost beside that of the answers that every word has.
IMPORTANCE = {
    "public": 2, "hearing": 0.5, "remark_start": 10, "remark_end": 8, "speaker_change": 5, "call": 2,
    "sentence_start": 1, "period": 0.7, "item_start": 8, "item_number": 5, "decided": 8, "name": 12,
    "private": 20, "discussed": 14, "interruption": 4, "point": 2, "approved": 1.5, "denied": 1.5,
    "postponed": 1.5, "for": 0.7, "against": 0.7, "title": 3,
}  # fmt: skip
USUAL_IMPORTANCE = 0.3


def interest(example: Example) -> np.ndarray:
    """For each word, how often a window should be centred on it."""
    weights = 0.5 + 0.5 * (example["public"] == 1)
    for column, boost in INTEREST.items():
        weights += boost * (np.convolve(example[column] == 1, np.ones(141))[70:-70] > 0)
    return weights


def batches(examples: Sequence[Example], shares: Sequence[float], seed: int) -> Iterator[list[torch.Tensor]]:
    """Yield endless batches of word pieces, their capitals and their right answers."""
    random, tokenizer = Random(seed), Tokenizer(vocabulary_file())
    words = [word for each in examples for word in each.words]
    answers = np.concatenate([each.answers for each in examples])
    names = [without_punctuation(words[at]) for at in np.flatnonzero(flags(answers, "name"))]
    running = np.cumsum(
        np.concatenate([share * interest(each) for each, share in zip(examples, shares, strict=True)])
    )
    while True:
        # Evenly spaced draws cover the meetings with fewer repeats than independent ones.
        centres = np.searchsorted(running, (np.arange(DRAWS) + random.random()) / DRAWS * running[-1])
        waiting = random.sample(centres.tolist(), DRAWS)
        while len(waiting) > 100:
            length, rows = random.choice(LENGTHS), []
            while len(rows) < BATCH_TOKENS // length:
                first = max(waiting.pop() - LEAD_IN, 0)
                passage = slice(first, first + PASSAGE)
                said, right = varied(words[passage], answers[passage], names, words, random)
                ids, capitals, heads = tokenizer.encode(said)
                if len(ids) >= length:
                    ids[length - 1], capitals[length - 1], heads = CLOSING, 0, heads[heads < length - 1]
                    by_piece = np.full((length, len(COLUMNS)), UNKNOWN, dtype=np.float32)
                    by_piece[heads] = right[: len(heads)]
                    rows.append((ids[:length], capitals[:length], by_piece))
            yield [torch.from_numpy(np.stack(part)) for part in zip(*rows, strict=True)]


def start_at_base_rates(network: Network, examples: Sequence[Example]) -> None:
    answers = np.concatenate([each.answers for each in examples])
    odds = ((answers == 1).sum(axis=0) + 1) / ((answers == 0).sum(axis=0) + 1)
    network.answer.bias.data = torch.from_numpy(np.log(odds)).float()


def fine_tune(
    network: Network, examples: Sequence[Example], shares: Sequence[float], steps: int, rate: float, seed: int
) -> None:
    """Train in place. A bfloat16 copy does the arithmetic, and the full weights take the updates."""
    quick = copy.deepcopy(network).bfloat16()
    pairs = [
        pair for pair in zip(network.parameters(), quick.parameters(), strict=True) if pair[0].requires_grad
    ]
    head = list(network.answer.parameters())
    body = [full for full, _ in pairs if all(full is not own for own in head)]
    optimizer = torch.optim.AdamW(
        [{"params": body}, {"params": head, "lr": 8 * rate}],
        rate,
        betas=(0.9, 0.98),
        weight_decay=0.01,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 50, 1, 1.4 * (steps - step) / steps)
    )
    importance = torch.tensor([IMPORTANCE.get(column, USUAL_IMPORTANCE) for column in COLUMNS])
    losses = []
    for step, (ids, capitals, answers) in zip(range(steps), batches(examples, shares, seed), strict=False):
        weights = (answers != UNKNOWN) * importance
        for side in ("for", "against", "mixed"):  # a side shows mostly where the point is made
            weights[..., POSITIONS[side]] *= 1 + 3 * (answers[..., POSITIONS["point"]] == 1)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            quick(ids, capitals).float(), answers.clamp(min=0), weights, reduction="sum"
        )
        (loss / ids.numel()).backward()
        for full, half in pairs:
            full.grad, half.grad = half.grad.float(), None
        torch.nn.utils.clip_grad_norm_(body + head, 3)
        optimizer.step()
        schedule.step()
        for full, half in pairs:
            half.data.copy_(full.data)
        losses.append(loss.item() / ids.numel())
        if step % 100 == 99:
            print(
                f"step {step + 1}: loss {np.mean(losses[-100:]):.3f}, {time.process_time():.0f} CPU s",
                flush=True,
            )
