"""Fine-tuning on windows drawn mostly from where something happens."""

import copy
import time
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.encoder.tokens import CLOSING, Tokenizer
from training.captioning import without_punctuation
from training.encoder.examples import UNKNOWN, Example
from training.encoder.network import Network, vocabulary_file

LENGTHS = (160, 208, 256)  # tokens; the product's windows vary as much
BATCH_TOKENS = 1700
PLAIN_SHARE, GARBLED_SHARE = 0.25, 0.03
# How much more often a window is drawn when it holds one of these.
INTEREST = {"remark_start": 1.3, "remark_end": 0.7, "item_start": 1.5, "decided": 1.0, "denied": 3.0,
            "postponed": 2.0, "private": 1.5}  # fmt: skip
# Rare answers weigh more, or their loss would be lost beside that of the answers that every word has.
IMPORTANCE = {
    "public": 2, "hearing": 0.5, "remark_start": 10, "remark_end": 8, "speaker_change": 5, "call": 2,
    "sentence_start": 1, "period": 0.7, "item_start": 8, "item_number": 5, "decided": 8, "name": 12,
    "private": 20, "discussed": 12, "interruption": 4, "point": 2, "approved": 1.5, "denied": 1.5,
    "postponed": 1.5, "for": 0.7, "against": 0.7,
}  # fmt: skip
USUAL_IMPORTANCE = 0.3


def interest(example: Example) -> np.ndarray:
    """For each word, how often a window should be centred on it."""
    weights = 0.5 + 0.5 * (example["public"] == 1)
    for column, boost in INTEREST.items():
        weights += boost * (np.convolve(example[column] == 1, np.ones(141))[70:-70] > 0)
    return weights


def degraded(words: Sequence[str], example: Example, random: np.random.Generator) -> list[str]:
    """The words as poorer captions might have them: a few misheard, and perhaps no capitals or stops."""
    words = [
        example.words[random.integers(len(example.words))] if garbled else word
        for word, garbled in zip(
            words, random.random(len(words)) < GARBLED_SHARE * random.random(), strict=True
        )
    ]
    if random.random() < PLAIN_SHARE:
        words = [without_punctuation(word) for word in words]
    return [word.lower() for word in words] if random.random() < PLAIN_SHARE / 2 else words


def batches(examples: Sequence[Example], shares: Sequence[float], seed: int) -> Iterator[list[torch.Tensor]]:
    """Endless batches of word pieces, their capitals and their right answers."""
    random, tokenizer = np.random.default_rng(seed), Tokenizer(vocabulary_file())
    running = np.cumsum(
        np.concatenate([share * interest(each) for each, share in zip(examples, shares, strict=True)])
    )
    firsts = np.cumsum([0] + [len(each.words) for each in examples])
    while True:
        # Evenly spaced draws cover the meetings with fewer repeats than independent ones.
        centres = np.searchsorted(running, (np.arange(8000) + random.random(8000)) / 8000 * running[-1])
        waiting = random.permutation(centres).tolist()
        while len(waiting) > 100:
            length, rows = random.choice(LENGTHS), []
            while len(rows) < BATCH_TOKENS // length:
                number = np.searchsorted(firsts, centre := waiting.pop(), side="right") - 1
                example = examples[number]
                first = max(
                    min(
                        centre - firsts[number] - int(0.39 * length), len(example.words) - int(0.85 * length)
                    ),
                    0,
                )
                words = degraded(example.words[first : first + length], example, random)
                ids, capitals, heads = tokenizer.encode(words)
                if len(ids) >= length:
                    ids[length - 1], capitals[length - 1], heads = CLOSING, 0, heads[heads < length - 1]
                    answers = np.full((length, len(COLUMNS)), UNKNOWN, dtype=np.float32)
                    answers[heads] = example.answers[first : first + len(heads)]
                    rows.append((ids[:length], capitals[:length], answers))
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
