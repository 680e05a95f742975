"""A trained model, and the folder of arrays and text in which it is kept."""

import hashlib
import json
import re
import shutil
import zipfile
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from townvoice import encoder, readers
from townvoice.errors import TownVoiceError
from townvoice.remarks import spans
from townvoice.remarks.arrays import Floats
from townvoice.remarks.rulebook import Rulebook
from townvoice.remarks.signals import TurnModel
from townvoice.remarks.spans import SpanModel
from townvoice.remarks.structure import plain_boundaries
from townvoice.remarks.words import Vocabulary
from townvoice.trees import Forest

FORMAT = 2
BUNDLED = Path(__file__).parent / "bundled"
ABOUT, ARRAYS, RULES, ENCODER = "model.json", "signals.npz", "rules.psl", "encoder"
NETWORK = "structure.onnx"
STRUCTURE_RULES = "\n# The structure of the whole meeting\n"  # the last heading in the bundled rules
WHOLE_RULES = re.compile(r"RemarkType\(\w+,\s*\+")  # the constraint that each turn has one kind


@dataclass(frozen=True, eq=False)
class Model:
    """What a town can train or edit. The shared encoder and the structure network stay the bundled ones."""

    vocabulary: Vocabulary
    spans: SpanModel
    turns: TurnModel
    rules: Rulebook
    boundaries: Floats  # the weights of the chain that decides where remarks begin and end
    encoder: Path | None = None  # the folder of a fine-tuned language model
    network: Path = BUNDLED / NETWORK  # another only where a place is held out, to be scored

    @cached_property
    def digest(self) -> str:
        arrays = (self.turns.chain, self.turns.blend, self.boundaries)
        parts = [self.rules.text.encode(), self.network.read_bytes(), *(array.tobytes() for array in arrays)]
        return hashlib.sha256(b"".join(parts)).hexdigest()

    @property
    def version(self) -> str:
        """Changes whenever the answers might."""
        return f"{FORMAT}-{self.digest[:6]}{encoder.version()[:4]}" + ("+encoder" if self.encoder else "")

    def with_rules(self, path: Path | str) -> Self:
        """An edited copy of the rules replaces them. A file of only your own lines adds to them."""
        own = read_rules(Path(path))
        if not WHOLE_RULES.search(own.text):
            own = replace(own, text=f"{own.text}\n{self.rules.text}")  # first, so that its line numbers hold
        return replace(self, rules=own)

    def save(self, folder: Path | str) -> None:
        folder = Path(folder)
        forests = {**self.spans.forests, "public": self.turns.forest}
        arrays: dict[str, Any] = {
            "runs": self.spans.runs,
            "run_weights": self.spans.weights.astype(np.float16),
            "stem_weights": self.turns.weights,
            "blend": self.turns.blend,
            "chain": self.turns.chain,
            "boundaries": self.boundaries,
            "genai_chain": self.turns.genai_chain,
            **{
                f"{name}.{part}": array
                for name, forest in forests.items()
                for part, array in forest.arrays().items()
            },
        }
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / ARRAYS, **arrays)
        if self.encoder and self.encoder.resolve() != (folder / ENCODER).resolve():
            shutil.rmtree(folder / ENCODER, ignore_errors=True)
            shutil.copytree(self.encoder, folder / ENCODER)
        (folder / RULES).write_text(self.rules.text, encoding="utf-8")
        about = {
            "format": FORMAT,
            "encoder": self.encoder is not None,
            "own_kinds": self.turns.own_kinds,
            "vocabulary": list(self.vocabulary.words),
        }
        (folder / ABOUT).write_text(json.dumps(about) + "\n", encoding="utf-8")


def read_rules(path: Path) -> Rulebook:
    return Rulebook("\n".join(readers.decode(path.read_bytes()).splitlines()) + "\n", str(path))


def load_model(folder: Path | str | None = None) -> Model:
    """A model that `train` wrote, or the bundled one."""
    return bundled_model() if folder is None else read_model(Path(folder))


@cache
def bundled_model() -> Model:
    return read_model(BUNDLED)


def read_model(folder: Path) -> Model:
    if not (folder / ABOUT).is_file():
        raise TownVoiceError(
            f"{folder}: not a model, since it has no {ABOUT}. Name a folder that `townvoice train` wrote."
        )
    try:
        about = json.loads((folder / ABOUT).read_bytes())
        if about["format"] > FORMAT:
            raise TownVoiceError(f"{folder}: this model is from a newer TownVoice. Upgrade to use it.")
        with np.load(folder / ARRAYS, allow_pickle=False) as stored:
            arrays = dict(stored)
        rules = read_rules(folder / RULES)
        if about["format"] == 1:
            # It has the lexical scorers and their rules. What weighs the structure is the bundled model's.
            arrays["boundaries"] = plain_boundaries()
            added = read_rules(BUNDLED / RULES).text.partition(STRUCTURE_RULES)[2]
            rules = replace(rules, text=rules.text + STRUCTURE_RULES + added)

        def forest(name: str) -> Forest:
            return Forest(
                **{key.split(".")[1]: array for key, array in arrays.items() if key.startswith(f"{name}.")}
            )

        return Model(
            Vocabulary(tuple(about["vocabulary"])),
            SpanModel(
                arrays["runs"],
                arrays["run_weights"].astype(np.float32),
                {name: forest(name) for name in spans.QUESTIONS},
            ),
            TurnModel(
                arrays["stem_weights"],
                forest("public"),
                arrays["blend"],
                arrays["chain"],
                arrays["genai_chain"],
                about.get("own_kinds", about["format"] == 1),
            ),
            rules,
            arrays["boundaries"],
            folder / ENCODER if about["encoder"] else None,
        )
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise TownVoiceError(f"{folder}: this model is damaged ({error}). Copy or train it again.") from error
