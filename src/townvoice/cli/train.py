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
from townvoice.words import counted

if TYPE_CHECKING:
    from townvoice.agenda import RecapModel
    from townvoice.agenda.labelled import Labels
    from townvoice.meeting import Meeting
    from townvoice.remarks import Labelled

commands = typer.Typer()
LABELLED_HELP = "Tables with label columns, transcripts with a .labels.json beside them, or folders of these."
# What each of the recap's judges decides, in a user's words. The others are about sides.
LEARNT = {
    "start": "where items start", "title": "titles", "decides": "decisions", "outcome": "decisions",
    "count": "vote counts", "link": "remarks' items",
}  # fmt: skip


def read_each(batch: Batch, inputs: Sequence[Path]) -> Iterator[tuple[Labelled, Labels | None]]:
    """Yield each labelled meeting, with the labels of its items and sides if it has them."""
    from townvoice import remarks
    from townvoice.agenda.labelled import read_labels
    from townvoice.remarks.labelled import LABELS_SUFFIX, transcript_of

    def read(path: Path) -> list[tuple[Labelled, Labels | None]]:
        meetings, beside = remarks.read_labelled(path), path.with_name(path.name + LABELS_SUFFIX)
        return [(each, read_labels(beside) if beside.is_file() else None) for each in meetings]

    # A shell pattern names both a transcript and its labels, which are one meeting.
    return batch.each(read, dict.fromkeys(map(transcript_of, batch.files(inputs))))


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
        bool, typer.Option("--checked", help="Also learn from what editors checked in the library.")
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
    from townvoice import agenda, drafts, remarks
    from townvoice.agenda.learning import adapt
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
    read = list(read_each(batch, inputs or []))
    meetings = [each for each, _ in read]
    corrected: list[Meeting] = []
    with_items = [(each.meeting, labels) for each, labels in read if labels]
    if in_library:
        from townvoice.library.labelling import checked_meetings, corrected_recaps

        meetings += map(remarks.Labelled.from_turns, checked_meetings())
        corrected += corrected_recaps()
    if not meetings and not corrected:
        raise TownVoiceError(
            "There is no labelled meeting to learn from. Name some, or check some and add --checked."
        )
    trained, first_recap = chosen_model(model, rules), agenda.load_model(model)
    recap = first_recap
    has_remarks = any(
        each.spans or any(turn.kind != "other" for turn in each.utterances) for each in meetings
    )
    if not has_remarks and (corrected or with_items):  # nobody spoke, but there is still a recap to learn
        meetings = []
    if meetings:
        say(f"Learning from {counted(len(meetings), 'meeting')}…")
        trained = remarks.train(meetings, start=trained, encoder=encoder)
    if count := len(corrected) + len(with_items):
        say(f"Learning items, decisions and sides from {counted(count, 'meeting')}…")
        recap = adapt(first_recap, corrected, with_items, trained)
        _report(first_recap, recap, required=not meetings)
    try:
        with drafts.replacing(output) as draft:
            trained.save(draft)
            # A copy of the bundled one would hide a later release's.
            if recap.version != agenda.load_model().version:
                recap.save(draft)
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


def _report(before: RecapModel, after: RecapModel, *, required: bool) -> None:
    """Say which parts of the recap had enough examples to learn from, or refuse if none did and one must."""
    changed = [name for name, judge in after.judges.items() if judge is not before.judges.get(name)]
    too_few = "There are too few corrected items and sides to learn from yet. Correct or verify about twenty."
    if not changed and required:
        raise TownVoiceError(too_few)
    learnt = dict.fromkeys(LEARNT.get(name, "sides") for name in changed)
    say(f"It learnt about {', '.join(learnt)}." if changed else too_few)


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

    results = list(batch.each(score, (each for each, _ in read_each(batch, inputs))))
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
