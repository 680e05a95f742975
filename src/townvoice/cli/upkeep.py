"""Commands that list, change, remove and back up what a library holds."""

from pathlib import Path
from typing import Annotated

import typer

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
from townvoice.cli.output import Format, FormatOption, print_rows, say
from townvoice.words import counted

commands = typer.Typer()

IDS = "Ids, as `townvoice list` shows them."


def _open(folder: Path | None) -> None:
    from townvoice.library import open_library

    open_library(folder, create=False, publishing=False)


@commands.command("list")
def list_meetings(
    town: TownFilter = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    format: FormatOption = Format.table,
    library: LibraryOption = None,
) -> None:
    """List the library's meetings and documents, the newest first."""
    _open(library)
    from townvoice.library.export.records import MEETING_COLUMNS, meeting_row
    from townvoice.library.queries import meetings

    rows = [
        meeting_row(meeting)
        | {"date": meeting.date and meeting.date.isoformat(), "error": meeting.error}
        | ({"status": "document"} if meeting.kind == "document" else {})
        for meeting in meetings(checked_filters(town, body, since, until), kind=None)
    ]
    brief = ["id", "date", "town", "body", "title", "status", "remarks"]
    print_rows(brief if format is Format.table else [*MEETING_COLUMNS, "error"], rows, format)
    if not rows:
        say("No meetings. Bring some in with `townvoice add` or `townvoice follow`.")


@commands.command()
def edit(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help=IDS)],
    town: Annotated[str | None, typer.Option(metavar="NAME", help="The right town.")] = None,
    body: Annotated[str | None, typer.Option(metavar="NAME", help="The right council or board.")] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help='The right date, or "" for none.')
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The right title.")] = None,
    place_code: Annotated[str, typer.Option(metavar="CODE", help="The town's code.")] = "",
    play_url: Annotated[str | None, typer.Option(metavar="URL", help="The town's own recording.")] = None,
    library: LibraryOption = None,
) -> None:
    """Change a meeting's town, body, date, title or link."""
    _open(library)
    from townvoice.library import upkeep
    from townvoice.library.entries import typed_date
    from townvoice.library.queries import get_meeting

    day = typed_date(date) if date else None
    for meeting in [get_meeting(id) for id in ids]:
        upkeep.edit(
            meeting,
            town=town,
            body=body,
            title=title,
            date=day,
            undated=date == "",
            play_url=play_url,
            place_code=place_code,
        )
        say(f"{meeting.key} is now {meeting}.")


@commands.command()
def reanalyze(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help=f"{IDS} Default: all.")] = None,
    town: TownFilter = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    library: LibraryOption = None,
) -> None:
    """Analyse stored meetings again, with today's model and topics. Corrections stay."""
    _open(library)
    from townvoice.library import upkeep
    from townvoice.library.queries import get_meeting, meetings

    chosen = meetings(checked_filters(town, body, since, until), kind=None)
    if ids:
        chosen = chosen.filter(pk__in=[get_meeting(id).pk for id in ids])
    done = failed = 0
    for meeting, error in upkeep.reanalyze(chosen, jobs=jobs, cluster=cluster):
        if error:
            failed += 1
            say(f"townvoice: {meeting} ({meeting.key}) is left as it was: {error}")
        else:
            done += 1
            found = counted(meeting.remark_count, "public remark") + ", as checked" * meeting.checked
            say(f"{meeting} ({meeting.key}): {found}.")
    say(f"{counted(done, 'meeting')} analysed again.")
    raise typer.Exit(1 if failed else 0)


commands.command("reanalyse", hidden=True)(reanalyze)


@commands.command()
def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help=IDS)],
    force: Annotated[
        bool, typer.Option("--force", help="Remove its corrections and posts too, after making a backup.")
    ] = False,
    library: LibraryOption = None,
) -> None:
    """Remove meetings or documents from the library."""
    _open(library)
    from townvoice.library import upkeep
    from townvoice.library.queries import get_meeting

    chosen = {meeting: str(meeting) for meeting in map(get_meeting, ids)}
    notes: list[str] = []
    if backup := upkeep.remove(chosen, force=force, tell=notes.append):
        say(f"The library as it was is in {backup}.")
    for meeting, name in chosen.items():
        say(f"Removed {name} ({meeting.key}).")
    for note in notes:
        say(note)


@commands.command()
def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    library: LibraryOption = None,
) -> None:
    """Copy the library, even while it is in use."""
    from townvoice.library import open_library
    from townvoice.library.backups import back_up

    open_library(library, create=False, publishing=False)  # a copy need not wait for a new release's analysis

    say(f"Copied the library to {back_up(folder)}. It holds unmasked words and accounts: keep it private.")


@commands.command()
def restore(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `townvoice backup` wrote.")],
    library: LibraryOption = None,
) -> None:
    """Put a backup in the library's place, even if the library is damaged. What it replaces is kept."""
    from townvoice.library import backups, open_library

    kept = backups.restore(folder, library)
    restored = open_library(library, create=False)
    from townvoice.library import upkeep
    from townvoice.library.models import Meeting, Status

    stored = set(Meeting.objects.filter(status=Status.ANALYSED).values_list("key", flat=True))
    say(f"Restored {counted(len(stored), 'meeting')} from {folder} to {restored.folder}.")
    if kept:
        say(f"What it replaced is in {kept}.")
    else:
        say("This folder had no library, so it knows nothing of what was hidden after the backup was made.")
    if not backups.has_index(restored, stored):
        say("Building the index of related passages afresh…")
        upkeep.reindex()


@commands.command()
def reindex(library: LibraryOption = None) -> None:
    """Build the index of related passages afresh."""
    _open(library)
    from townvoice.library import upkeep

    say(f"Indexed {counted(upkeep.reindex(), 'meeting')}.")
