"""A spaCy pipeline, set up for speed."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from thinc.api import NumpyOps


def load_pipeline(name: str | Path, exclude: Sequence[str]) -> Language:
    """Load a spaCy pipeline that multiplies with NumPy, up to three times as fast as spaCy's own BLIS."""
    nlp = spacy.load(name, exclude=exclude)
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():  # type: ignore[attr-defined]
            layer.ops = ops
    return nlp
