"""`townvoice salience`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.output import write_result
from townvoice.cli.salience_output import WRITERS, Request, SalienceFormat, show_table
from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.meeting import Meeting

commands = typer.Typer()


def output_format(format: SalienceFormat | None, output: Path | None) -> SalienceFormat:
    """Return the format to write: the one that was asked for, or the one that the output's name implies."""
    if output is None:
        if format is SalienceFormat.png and sys.stdout.isatty():
            raise TownVoiceError("A PNG cannot be shown in the terminal. Add -o chart.png.")
        return format or SalienceFormat.table
    ending = output.suffix.lower().lstrip(".")
    chosen_format = format or next(
        (chosen_format for chosen_format in SalienceFormat if chosen_format == ending.replace("xml", "gda")),
        None,
    )
    if chosen_format not in WRITERS:
        raise TownVoiceError(f"{output}: say what to write, with --format {'|'.join(WRITERS)}.")
    return chosen_format


def meetings_named(meetings: Sequence[Meeting], wanted: str | None, path: Path) -> Sequence[Meeting]:
    """Return the meetings whose name is, or else contains, `wanted`. With no name, return them all."""
    if wanted is None:
        return meetings
    exact = [meeting for meeting in meetings if meeting.name == wanted]
    if found := exact or [meeting for meeting in meetings if wanted.casefold() in meeting.name.casefold()]:
        return found
    names = "; ".join(meeting.name for meeting in meetings)
    raise TownVoiceError(f'{path}: no meeting in it is called "{wanted}". It holds: {names}.')


@commands.command()
def salience(
    input: Annotated[Path, typer.Argument(metavar="INPUT", help="A transcript or a recording.")],
    format: Annotated[
        SalienceFormat | None,
        typer.Option(
            "--format", "-f", case_sensitive=False, help="By default a table, or what -o's name implies."
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    term: Annotated[
        list[str] | None,
        typer.Option("--term", "-t", help="Follow this term, not the main ones. Repeatable."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, max=200, help="How many main terms to show.")] = 15,
    meeting: Annotated[
        str | None, typer.Option(help="In a file of several meetings, only those with this in their name.")
    ] = None,
    document: Annotated[
        bool, typer.Option("--document", help="Read INPUT as an agenda, report or article.")
    ] = False,
) -> None:
    """Show how a meeting's main terms rise and fall, sentence by sentence."""
    from townvoice import pipeline, readers, remarks

    chosen_format = output_format(format, output)
    if output and output.exists() and input.exists() and output.samefile(input):
        raise TownVoiceError(f"{output}: that is the input. Give -o another name.")
    if document:
        meetings = [readers.read_document(input)]
    else:
        meetings = [remarks.make_turns(one) for one in meetings_named(pipeline.load(input), meeting, input)]
    request = Request(meetings, list(dict.fromkeys(term or ())), top)
    if chosen_format is SalienceFormat.table:
        show_table(request)
        return
    # Build the whole output first, so that a failure leaves neither half a document nor an emptied file.
    content = b"".join(WRITERS[chosen_format](request))
    write_result(content, output)
