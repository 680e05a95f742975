"""Rebuild the shared encoder, and one without each fold: `python -m training.encoder ../shared/data`.

It needs PyTorch and `onnx`, and takes about 110 CPU minutes on a processor with bfloat16. The networks do not
depend on each other, so `--only` lets each have a core of its own.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch

from townvoice.encoder.scoring import BUNDLED
from training.encoder.fitting import fine_tune, start_at_base_rates
from training.encoder.network import Network, export
from training.folds import FOLDS, folder_of
from training.sources import Source, all_sources

FOLD_STEPS, BUNDLED_STEPS = 4200, 7000  # the bundled encoder has half as much again to read
RATE = 2.2e-4
NAMES = [*map(str, FOLDS), "bundled"]


def trained(sources: Sequence[Source], steps: int, seed: int) -> Network:
    torch.manual_seed(0)
    network, examples = Network(), [each.example for each in sources]
    start_at_base_rates(network, examples)
    fine_tune(network, examples, [each.weight for each in sources], steps, RATE, seed)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES, help="the folds to leave out")
    options = parser.parse_args()
    sources = all_sources(options.data)
    for name in options.only:
        if name == "bundled":
            export(trained(sources, BUNDLED_STEPS, len(FOLDS)), BUNDLED)
        else:
            seen = [each for each in sources if each.fold != int(name)]
            export(trained(seen, FOLD_STEPS, int(name)), folder_of(int(name)) / "shared")


if __name__ == "__main__":
    main()
