"""Rebuild the shared encoder, and one without each fold: `python -m training.encoder ../shared/data`.

It needs PyTorch and `onnx`, and takes a few minutes on a GPU. It also runs on a CPU, but for days.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from townvoice.encoder.scoring import BUNDLED
from townvoice.encoder.tokens import Tokenizer
from training.encoder.fitting import fine_tune
from training.encoder.network import Network, export, vocabulary_file
from training.encoder.passages import Passages, draw_passages, joined
from training.folds import FOLDS, folder_of
from training.sources import Source, all_sources

STEPS_PER_FOLD, RATE = 2000, 2e-4
DRAWS, REPEATS = 5, 3


def passages_of(sources: Sequence[Source]) -> Passages:
    examples, shares = [each.example for each in sources], [each.weight for each in sources]
    tokenizer = Tokenizer(vocabulary_file())
    return joined([draw_passages(examples, shares, tokenizer, REPEATS, seed) for seed in range(DRAWS)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    sources = all_sources(parser.parse_args().data)
    # Each fold is varied with its own names and words, so that they stay unseen when it is left out.
    passages = {fold: passages_of([each for each in sources if each.fold == fold]) for fold in FOLDS}
    for seed, left_out in enumerate((*FOLDS, None)):
        seen = [own for fold, own in passages.items() if fold != left_out]
        fine_tune(network := Network(), joined(seen), STEPS_PER_FOLD * len(seen), RATE, seed)
        export(network, BUNDLED if left_out is None else folder_of(left_out) / "shared")


if __name__ == "__main__":
    main()
