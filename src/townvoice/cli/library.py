"""Commands that fill, search and publish a library."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli import search, upkeep
from townvoice.cli.library_options import (
    BodyFilter,
    ClusterOption,
    JobsOption,
    LibraryOption,
    SinceFilter,
    TownFilter,
    UntilFilter,
    checked_filters,
)
from townvoice.cli.output import say
from townvoice.cli.recordings import (
    DeviceOption,
    EmbedderOption,
    LanguageOption,
    VocabularyOption,
    WhisperOption,
    progress_bar,
    speech_options,
)
from townvoice.errors import TownVoiceError
from townvoice.words import counted

if TYPE_CHECKING:
    from townvoice.library.adding import Outcome

commands = typer.Typer()
commands.add_typer(search.commands)
commands.add_typer(upkeep.commands)


@commands.command()
def add(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Transcripts, recordings, folders, URLs or manifests."),
    ],
    town: Annotated[
        str, typer.Option(metavar="NAME", help='Such as "Lansing, MI". A manifest may give it.')
    ] = "",
    body: Annotated[str, typer.Option(metavar="NAME", help='Such as "City Council".')] = "",
    date: Annotated[
        str, typer.Option("--date", metavar="DATE", help="Default: the date in the title or file name.")
    ] = "",
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="Default: the published title or file name.")
    ] = "",
    place_code: Annotated[
        str, typer.Option(metavar="CODE", help="The town's code, such as its FIPS code.")
    ] = "",
    play_url: Annotated[
        str, typer.Option(metavar="URL", help="Where the town publishes a local file's recording.")
    ] = "",
    agenda: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="One meeting's agenda. Default: one of the same name beside it."),
    ] = None,
    update: Annotated[
        bool,
        typer.Option("--update", help="Give meetings that are already stored this date, body and so on."),
    ] = False,
    replacing: Annotated[
        str | None,
        typer.Option(
            "--replace",
            metavar="ID",
            help="Put this transcript in place of that meeting's. Its fixes and posts stay.",
        ),
    ] = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="Add it even if it is another transcript of a stored meeting.")
    ] = False,
    document: Annotated[
        bool, typer.Option("--document", help="These are agendas, reports or articles, for related passages.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    whisper: WhisperOption = None,
    draft: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL",
            help="For recordings: a quicker Whisper model, such as tiny, for all but the public's periods.",
        ),
    ] = None,
    embedder: EmbedderOption = None,
    language: LanguageOption = None,
    vocabulary: VocabularyOption = None,
    device: DeviceOption = None,
    library: LibraryOption = None,
) -> None:
    """Analyse files, folders or URLs into the library."""
    from townvoice.library import open_library
    from townvoice.library.entries import Entry, find_entries, typed_date

    kind = "document" if document else "meeting"
    defaults = Entry("", town, body, typed_date(date) if date else None, title, place_code, kind, play_url)
    entries = find_entries(inputs, replace(defaults, agenda=agenda, separate=separate))
    if replacing and (len(entries) != 1 or separate):
        raise TownVoiceError(
            "--replace takes one transcript, recording or URL, and does not go with --separate."
        )
    if agenda and len(entries) > 1:
        raise TownVoiceError(
            f"--agenda is for one meeting, and there are {len(entries)}. Put each agenda beside its meeting, "
            "as NAME.agenda.pdf, or name them in a manifest's agenda column."
        )
    if len(entries) > 1 and not any(entry.town or entry.fault for entry in entries):
        raise TownVoiceError(
            f'None of the {len(entries)} inputs has a town. Give one, as in --town "Lansing, MI". '
            "For several towns, add a CSV file that has the columns input and town."
        )
    open_library(library, create=not replacing, publishing=False)
    from townvoice.library import adding
    from townvoice.library.analysing.settings import TranscriptionSettings

    transcription = TranscriptionSettings(
        speech_options(whisper, embedder, language, vocabulary, device, draft), bool(draft)
    )
    with progress_bar() as progress:
        if replacing:
            from townvoice.library.queries import get_meeting

            meeting = get_meeting(replacing)
            say(
                adding.replace_with(
                    meeting, entries[0], transcription=transcription, progress=progress
                ).message
            )
            return
        missed = report(
            adding.add(
                entries,
                jobs=jobs,
                cluster=cluster,
                transcription=transcription,
                progress=progress,
                update=update,
            )
        )
    if missed:
        raise typer.Exit(1)


def report(outcomes: Iterable[Outcome]) -> int:
    """Say what became of each meeting, as it happens. Returns how many were not stored as asked."""
    counts: Counter[str] = Counter()
    differing = 0
    for outcome in outcomes:
        differing += outcome.differs
        counts[outcome.state] += 1
        meeting = outcome.meeting
        if outcome.state == "known":
            say(
                f"Already in the library: {outcome.entry}"
                + (f", as {meeting} ({meeting.key}). {outcome.message}".rstrip() if meeting else ".")
            )
        elif outcome.state == "added" and meeting:
            found = (
                counted(meeting.remark_count, "public remark")
                if meeting.model
                else f"{meeting.words:,} words"
            )
            say(f"Added {meeting} ({meeting.key}): {found}. {outcome.message}".strip())
        else:
            say(f"townvoice: {outcome.message}")
    missed = counts.total() - counts["added"] - counts["known"]
    if counts.total() > 1:
        say(f"{counts['added']} added, {counts['known']} already in the library, {missed} not added.")
    return missed + differing


@commands.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the data set.")],
    names: Annotated[bool, typer.Option("--names", help="Keep speakers' names.")] = False,
    parquet: Annotated[bool, typer.Option("--parquet", help="Write Parquet files too.")] = False,
    town: TownFilter = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    library: LibraryOption = None,
) -> None:
    """Write a data set fit to publish: remarks.csv, items.csv, meetings.csv and datapackage.json."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.export import export

    rows = export(folder, checked_filters(town, body, since, until), names=names, parquet=parquet)
    say(
        f"Wrote {counted(rows['remarks'], 'remark')} and {counted(rows['items'], 'item')} "
        f"from {counted(rows['meetings'], 'meeting')} to {folder}."
    )
