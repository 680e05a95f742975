"""Fine-tuning of the encoder, on a GPU if there is one."""

from collections.abc import Iterator
from random import Random

import torch

from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.encoder.tokens import CLOSING, OPENING
from training.encoder.examples import SIDES, UNKNOWN
from training.encoder.network import Network
from training.encoder.passages import TOKENS, Passages

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LENGTHS = (256, 384, 512, 512)  # word pieces
BATCH_TOKENS = 6144
WARM_UP = 0.05  # of the steps
# Rare answers weigh more, or their loss would be lost beside that of the answers that every word has.
IMPORTANCE = {
    "public": 2, "hearing": 0.5, "remark_start": 10, "remark_end": 8, "speaker_change": 5, "call": 2,
    "sentence_start": 1, "period": 0.7, "item_start": 8, "item_number": 5, "decided": 8, "name": 12,
    "private": 20, "discussed": 14, "interruption": 4, "point": 2, "approved": 1.5, "denied": 1.5,
    "postponed": 1.5, "for": 0.7, "against": 0.7, "title": 3,
}  # fmt: skip
USUAL_IMPORTANCE = 0.3


def batches(passages: Passages, seed: int) -> Iterator[tuple[torch.Tensor, torch.Tensor, torch.Tensor]]:
    """Yield endless batches of windows cut from the passages: word pieces, capitals and right answers."""
    random, parts = Random(seed), [torch.from_numpy(part).to(DEVICE) for part in passages]
    while True:
        waiting = torch.randperm(len(passages.ids), device=DEVICE)
        while len(waiting) >= (count := BATCH_TOKENS // (length := random.choice(LENGTHS))):
            first = random.randint(0, TOKENS - length)
            ids, capitals, answers = (part[waiting[:count], first : first + length] for part in parts)
            ids[:, 0], ids[:, -1] = OPENING, CLOSING
            for edge in (0, -1):
                capitals[:, edge], answers[:, edge] = 0, UNKNOWN
            waiting = waiting[count:]
            yield ids.long(), capitals.long(), answers.float()


def start_at_base_rates(network: Network, passages: Passages) -> None:
    answers = torch.from_numpy(passages.answers[::20]).flatten(0, 1)
    network.answer.bias.data = (((answers == 1).sum(0) + 1) / ((answers == 0).sum(0) + 1)).log()


def fine_tune(network: Network, passages: Passages, steps: int, rate: float, seed: int) -> None:
    """Train the network in place."""
    torch.manual_seed(seed)
    start_at_base_rates(network, passages)
    network.to(DEVICE).train()
    body = [weights for name, weights in network.named_parameters() if not name.startswith("answer")]
    groups = [{"params": body}, {"params": network.answer.parameters(), "lr": 8 * rate}]
    optimizer = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / steps / WARM_UP, 1 - step / steps)
    )
    importance = torch.tensor([IMPORTANCE.get(column, USUAL_IMPORTANCE) for column in COLUMNS], device=DEVICE)
    is_side = torch.tensor([column in SIDES for column in COLUMNS], device=DEVICE)
    for step, (ids, capitals, answers) in zip(range(steps), batches(passages, seed), strict=False):
        # A side shows mostly where the point is made.
        telling = is_side & (answers[..., POSITIONS["point"], None] == 1)
        with torch.autocast(DEVICE, torch.bfloat16):
            odds = network(ids, capitals)
        loss = len(COLUMNS) * torch.nn.functional.binary_cross_entropy_with_logits(
            odds.float(), answers.clamp(min=0), (answers != UNKNOWN) * importance * (1 + 3 * telling)
        )
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimizer.step()
        schedule.step()
        if step % 500 == 499:
            print(f"step {step + 1} of {steps}: loss {loss.item():.3f}", flush=True)
    network.cpu().eval()
