"""The paper's fine-tuned language model, which reads one turn at a time. Needs the `transformers` extra."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from townvoice.errors import TownVoiceError
from townvoice.meeting import KINDS
from townvoice.remarks.arrays import Floats, Integers

TOKENS = 96  # who is speaking shows in the first few sentences
CHARACTERS = 6 * TOKENS  # spares the tokenizer text that would be cut anyway
BATCH, RATE, WARM_UP = 16, 4e-5, 0.1
EPOCHS, FEWEST_STEPS = 2, 60  # a few meetings need more passes than many do
OTHERS_PER_REMARK = 2
WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Encoder:
    tokenizer: Any
    network: Any

    def logits(self, texts: Sequence[str]) -> Any:
        import torch

        heads = [text[:CHARACTERS].encode(errors="replace").decode() for text in texts]
        tokens = self.tokenizer(heads, truncation=True, max_length=TOKENS, padding=True, return_tensors="pt")
        device = self.network.device
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cpu" and cpu_has_bfloat16()):
            return self.network(**tokens.to(device)).logits.float()


def cpu_has_bfloat16() -> bool:
    """Several times as fast where the processor has it, and far slower where it is emulated."""
    import torch

    return hasattr(torch.cpu, "get_capabilities") and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def load(name: str | Path) -> Encoder:
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging
    except ImportError as error:
        raise TownVoiceError(
            'An encoder needs PyTorch. In the project\'s folder, run: pip install ".[transformers]"'
        ) from error
    # Its report that the classifying layer is new reads like a fault, and is what fine-tuning expects.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.manual_seed(0)
    try:
        network = AutoModelForSequenceClassification.from_pretrained(
            name,
            id2label=dict(enumerate(KINDS)),
            label2id={kind: at for at, kind in enumerate(KINDS)},
            problem_type="single_label_classification",
            ignore_mismatched_sizes=True,  # it may have been tuned for other classes before
            use_safetensors=True,
            trust_remote_code=False,
        )
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # the hub client, safetensors and tokenizers have no common base
        cause = str(error).strip().partition("\n")[0][:200]
        raise TownVoiceError(
            f"{name}: could not load this encoder ({cause}). It must be the hub name or the folder of a "
            "model with safetensors weights, such as distilbert/distilbert-base-uncased."
        ) from error
    if tokenizer.pad_token is None or len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise TownVoiceError(
            f"{name}: its tokenizer is missing, or cannot pad. Use an encoder of BERT's family, with all "
            "its files."
        )
    return Encoder(tokenizer, network.float().to("cuda" if torch.cuda.is_available() else "cpu"))


def check(name: str) -> None:
    """Refuse what cannot be fine-tuned, before any time is spent on the rest of a model."""
    load(name)


def batches(texts: Sequence[str], chosen: Integers) -> list[Integers]:
    """Of like length, so that little is spent on padding."""
    order = chosen[np.argsort([min(len(texts[at]), CHARACTERS) for at in chosen], kind="stable")]
    return [order[first : first + BATCH] for first in range(0, len(order), BATCH)]


def plan(texts: Sequence[str], kinds: Integers) -> tuple[list[Integers], float]:
    """The batches to learn from, and the share of the other turns that each pass shows beside the remarks."""
    remarks, others = np.flatnonzero(kinds > 0), np.flatnonzero(kinds == 0)
    if not len(remarks) or not len(others):
        raise TownVoiceError(
            "An encoder needs both public remarks and other turns to learn from, and some meetings are kept "
            "aside to weigh it. Label more meetings, or leave out --encoder."
        )
    random = np.random.default_rng(0)
    shown = min(len(others), OTHERS_PER_REMARK * len(remarks))
    steps: list[Integers] = []
    passes = 0
    while passes < EPOCHS or len(steps) < FEWEST_STEPS:
        chosen = np.concatenate([remarks, random.choice(others, shown, replace=False)])
        epoch = batches(texts, random.permutation(chosen))
        steps += [epoch[at] for at in random.permutation(len(epoch))]
        passes += 1
    return steps, shown / len(others)


def with_progress(steps: Sequence[Integers]) -> Iterable[Integers]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(steps, "Fine-tuning", console=console, transient=True, disable=not console.is_terminal)


def fine_tune(name: str, texts: Sequence[str], kinds: Integers, folder: Path) -> None:
    steps, share = plan(texts, kinds)
    encoder = load(name)
    import torch

    network = encoder.network.train()
    # Left as they are, the word vectors take no imprint of the names in these meetings.
    network.get_input_embeddings().requires_grad_(False)
    learnt = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(learnt, lr=RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    # Only a share of the other turns is shown. This keeps the saved model's odds those of a whole meeting.
    sampling = torch.tensor([share, 1, 1], device=network.device).log()
    for batch in with_progress(steps):
        scores = encoder.logits([texts[at] for at in batch]) + sampling
        truth = torch.as_tensor(kinds[batch], dtype=torch.long, device=network.device)
        torch.nn.functional.cross_entropy(scores, truth).backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    network.save_pretrained(folder)
    encoder.tokenizer.save_pretrained(folder)


@lru_cache(maxsize=1)
def tuned(folder: Path, _written: int) -> Encoder:
    return load(folder)


def classify(folder: Path, texts: Sequence[str]) -> Floats:
    """For each text, the chance of each kind."""
    # The name of a missing folder, such as "town/encoder", would be taken for a stranger's model on the hub.
    if not (folder / WEIGHTS).is_file():
        raise TownVoiceError(f"{folder}: this model's encoder lacks {WEIGHTS}. Copy or train it again.")
    encoder = tuned(folder.resolve(), (folder / WEIGHTS).stat().st_mtime_ns)
    import torch

    chances = np.zeros((len(texts), len(KINDS)))
    with torch.inference_mode():
        for batch in batches(texts, np.arange(len(texts))):
            chances[batch] = encoder.logits([texts[at] for at in batch]).softmax(dim=1).cpu().numpy()
    return chances
