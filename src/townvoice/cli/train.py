"""`townvoice train`, `evaluate` and `rules`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.batch import Batch
from townvoice.cli.models import LlmOption, ModelOption, RulesOption, chosen_model
from townvoice.cli.output import Format, FormatOption, print_rows, say
from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.remarks import Labelled

commands = typer.Typer()
LABELLED_HELP = "Tables with label columns, transcripts with a .labels.json beside them, or folders of these."


def read_each(batch: Batch, inputs: Sequence[Path]) -> Iterator[Labelled]:
    from townvoice import remarks
    from townvoice.remarks.labelled import transcript_of

    # A shell pattern names both a transcript and its labels, which are one meeting.
    return batch.each(remarks.read_labelled, dict.fromkeys(map(transcript_of, batch.files(inputs))))


@commands.command()
def train(
    inputs: Annotated[list[Path] | None, typer.Argument(metavar="LABELLED...", help=LABELLED_HELP)] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="Where to write it. Default, with --checked: the library."
        ),
    ] = None,
    checked: Annotated[
        bool, typer.Option("--checked", help="Also learn from the library's checked meetings.")
    ] = False,
    library: Annotated[
        Path | None, typer.Option("--library", metavar="DIR", help="That library. Implies --checked.")
    ] = None,
    model: ModelOption = None,
    rules: RulesOption = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            "--encoder", metavar="NAME", help="Also fine-tune this language model (the `transformers` extra)."
        ),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the model that is in DIR.")] = False,
) -> None:
    """Adapt the model to your own labelled meetings. Three already help."""
    from townvoice import drafts, remarks
    from townvoice.remarks.model import ABOUT

    in_library = None
    if checked or library:
        from townvoice.library import open_library

        in_library = open_library(library, create=False).folder / "model"
    if not (output := output or in_library):
        raise TownVoiceError("The model needs a folder. Name one with -o, such as -o my-model.")
    if (output / ABOUT).exists() and not replace:
        raise TownVoiceError(
            f"{output}: there is a model here already. Name another folder, or add --replace."
        )
    if not (output / ABOUT).exists() and output.exists() and (output.is_file() or any(output.iterdir())):
        raise TownVoiceError(f"{output}: this is in use for something else. Name a new or empty folder.")
    batch = Batch()
    meetings = list(read_each(batch, inputs or []))
    if in_library:
        from townvoice.library.labelling import checked_meetings

        meetings += map(remarks.Labelled.from_turns, checked_meetings())
    if not meetings:
        raise TownVoiceError(
            "There is no labelled meeting to learn from. Name some, or check some and add --checked."
        )
    say(f"Learning from {len(meetings)} meeting{'s' * (len(meetings) > 1)}…")
    trained = remarks.train(meetings, start=chosen_model(model, rules), encoder=encoder)
    try:
        with drafts.replacing(output) as draft:
            trained.save(draft)
    except OSError as error:
        raise TownVoiceError(
            f"{output}: the model could not be written ({error.strerror}), so the folder is as it was. "
            "Check the free space and permissions."
        ) from error
    if output.resolve() == in_library:
        say(f"Wrote {output}. New meetings use it, and `townvoice reanalyze` applies it to the stored ones.")
    else:
        say(f"Wrote the model. Use it with: townvoice extract --model {output} INPUT")
    batch.finish()


@commands.command()
def evaluate(
    inputs: Annotated[list[Path], typer.Argument(metavar="LABELLED...", help=LABELLED_HELP)],
    format: FormatOption = Format.table,
    model: ModelOption = None,
    rules: RulesOption = None,
    llm: LlmOption = None,
) -> None:
    """Print precision, recall and F1 on labelled meetings, each and pooled."""
    from townvoice import remarks
    from townvoice.remarks.scoring import Score, scores

    chosen, batch = chosen_model(model, rules), Batch()

    def score(labelled: Labelled) -> list[tuple[str, str, Score]]:
        found = remarks.find_remarks(labelled.meeting, model=chosen, llm=llm)
        return [(found.name, name, each) for name, each in scores(labelled, found).items()]

    results = list(batch.each(score, read_each(batch, inputs)))
    for name in dict.fromkeys(name for _, name, _ in results):
        own = [each for _, other, each in results if other == name]
        results += [("all", name, sum(own, Score()))] * (len(own) > 1)
    rows = [
        {
            "meeting": meeting,
            "score": name,
            "labelled": each.labelled,
            "found": each.found,
            "right": each.right,
        }
        | {
            ratio: round(getattr(each, ratio), 3) if each.labelled else None
            for ratio in ("precision", "recall", "f1")
        }
        for meeting, name, each in results
    ]
    print_rows(("meeting", "score", "precision", "recall", "f1", "labelled", "found", "right"), rows, format)
    batch.finish()


@commands.command()
def rules(model: ModelOption = None) -> None:
    """Print the model's phrases and rules, to save, edit and pass back with --rules."""
    typer.echo(chosen_model(model, None).rules.text, nl=False)
