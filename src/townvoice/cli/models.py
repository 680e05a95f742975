"""The options that choose how remarks are found."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from townvoice.remarks import Model

ModelOption = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A model that `train` wrote. Default: the bundled one."),
]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="Your own phrases and rules. Start from `townvoice rules`."),
]
LlmOption = Annotated[
    str | None,
    typer.Option(
        "--llm",
        metavar="MODEL",
        help="Also ask this language model, at OPENAI_BASE_URL. It is sent the meeting's words.",
    ),
]


def chosen_model(folder: Path | None, rules: Path | None) -> Model:
    """Return the model named by --model, or the bundled one, with the rules named by --rules."""
    from townvoice.remarks import load_model

    model = load_model(folder)
    return model.with_rules(rules) if rules else model
