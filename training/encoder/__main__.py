"""Rebuild the shared encoder, and one without each fold: `python -m training.encoder ../shared/data`.

It needs PyTorch and `onnx`, and takes about 80 CPU minutes on a processor with bfloat16. Each round is kept,
so a stopped run goes on where it was.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch

from townvoice.encoder.scoring import BUNDLED
from training.encoder.fitting import fine_tune, start_at_base_rates
from training.encoder.network import Network, export
from training.folds import FOLDS, WORK, folder_of
from training.sources import Source, all_sources

# Steps and learning rate. The first round reads only real meetings, and the last has no fold left out.
ROUNDS = {1: (1300, 2.5e-4), 2: (1700, 2e-4), 3: (3400, 1.8e-4)}


def trained(number: int, fold: int, start: Network, sources: Sequence[Source]) -> Network:
    """Return the network after one round without a fold, from an earlier run if there was one."""
    kept = WORK / f"round-{number}-without-{fold}.pt"
    if kept.exists():
        start.load_state_dict(torch.load(kept, weights_only=True))
    else:
        own = [each for each in sources if each.fold != fold and (number > 1 or not each.fictional)]
        examples, weights = [each.example for each in own], [each.weight for each in own]
        fine_tune(start, examples, weights, *ROUNDS[number], seed=10 * number + fold)
        torch.save(start.state_dict(), kept)
    return start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    sources = all_sources(parser.parse_args().data)
    WORK.mkdir(parents=True, exist_ok=True)
    states = []
    for fold in FOLDS:
        torch.manual_seed(0)
        start_at_base_rates(network := Network(), [each.example for each in sources if not each.fictional])
        network = trained(2, fold, trained(1, fold, network, sources), sources)
        export(network, folder_of(fold) / "shared")
        states.append(network.state_dict())
    # The folds' networks began alike, so their mean is a good start for one that reads everything.
    network.load_state_dict({name: sum(state[name] for state in states) / len(states) for name in states[0]})
    export(trained(3, len(FOLDS), network, sources), BUNDLED)


if __name__ == "__main__":
    main()
