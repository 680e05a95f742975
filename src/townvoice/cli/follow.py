"""Commands that follow channels and portals, and bring in what is new."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library import report
from townvoice.cli.library_options import (
    ClusterOption,
    JobsOption,
    LibraryOption,
    SinceFilter,
    UntilFilter,
    days_between,
)
from townvoice.cli.output import Format, FormatOption, print_rows, say
from townvoice.cli.recordings import (
    DeviceOption,
    DraftOption,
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
    from townvoice.library.adding.visits import Visit

commands = typer.Typer()
SOURCE_FIELDS = (
    "id",
    "town",
    "platform",
    "health",
    "analysed",
    "waiting",
    "no_recording",
    "failed",
    "latest",
)
NONE_FOLLOWED = 'No source is followed yet. Start with `townvoice follow URL --town "Lansing, MI"`.'
EXAMPLES = 3


@commands.command()
def follow(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="A channel, feed or portal, copied from the browser.")
    ],
    town: Annotated[str, typer.Option(metavar="NAME", help='Such as "Lansing, MI".')],
    body: Annotated[str, typer.Option(metavar="NAME", help="Default: each meeting's own, as listed.")] = "",
    place_code: Annotated[
        str, typer.Option(metavar="CODE", help="The town's code, such as its FIPS code.")
    ] = "",
    match: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT", help="Only titles that hold this. Repeat for alternatives; '*' takes all."
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="No titles that hold this.")
    ] = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    min_minutes: Annotated[
        int, typer.Option(min=0, max=1440, metavar="N", help="No recordings known to be shorter.")
    ] = 0,
    library: LibraryOption = None,
) -> None:
    """Follow a town's channel or portal, or change its filters."""
    from townvoice.library import open_library
    from townvoice.sources.selection import Selection

    first, last = days_between(since, until)
    wanted, unwanted = (tuple(filter(str.strip, phrases or ())) for phrases in (match, exclude))
    open_library(library)
    from townvoice.library.adding import follow as following

    selection = Selection(wanted, unwanted, first, last, min_minutes)
    visit = following.follow(url, town, body=body, place_code=place_code, selection=selection)
    source = visit.source
    if source.error:
        say(f"Following {source.town} as source {source.pk}, but it cannot be read now. {source.error}")
        return
    say(f"Following {source.town} on {source.platform} as source {source.pk}.")
    for heading, listings in (("Selected", visit.listed), ("Left out by the filters", visit.passed_over)):
        if listings or heading == "Selected":
            say(f"{heading}: {len(listings):,}")
        for listing in listings[:EXAMPLES]:
            say(f"  {listing.date or 'no date'!s:10}  {listing.title}")
    for warning in visit.warnings:
        say(warning)
    say(f"`townvoice sync` will fetch {counted(len(visit.due), 'meeting')}, newest first.")


@commands.command()
def sync(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Numbers, URLs or towns. Default: all.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most this many meetings from each source.")
    ] = None,
    retry_all: Annotated[
        bool, typer.Option("--retry-all", help="Look again even at meetings long without a recording.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    whisper: WhisperOption = None,
    draft: DraftOption = None,
    embedder: EmbedderOption = None,
    language: LanguageOption = None,
    vocabulary: VocabularyOption = None,
    device: DeviceOption = None,
    library: LibraryOption = None,
) -> None:
    """Bring in the new meetings of every followed source, and retry those that failed."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.adding import follow as following
    from townvoice.library.analysing.settings import TranscriptionSettings

    if not (chosen := following.find_sources(names or ())):
        raise TownVoiceError(NONE_FOLLOWED)
    transcription = TranscriptionSettings(
        speech_options(whisper, embedder, language, vocabulary, device, draft), bool(draft)
    )
    with progress_bar() as progress:
        events = following.sync(
            chosen,
            limit=limit,
            retry_all=retry_all,
            jobs=jobs,
            cluster=cluster,
            transcription=transcription,
            progress=progress,
        )
        failures = report(_outcomes(events))
    if failures or any(source.error for source in chosen):
        raise typer.Exit(1)


def _outcomes(events: Iterable[Visit | Outcome]) -> Iterator[Outcome]:
    """Print what was found at each source, and yield the outcome for each meeting.

    A meeting that has no recording yet has not failed, so those are only counted.
    """
    from townvoice.library.adding.visits import Visit

    unrecorded = []
    for event in events:
        if isinstance(event, Visit):
            source = event.source
            found = f"{counted(len(event.listed), 'meeting')} listed, {len(event.due):,} to fetch."
            found = " ".join([found, *event.warnings])
            say(
                f"{'townvoice: ' * bool(source.error)}{source.town} (source {source.pk}): "
                f"{source.error or found}"
            )
        elif event.state == "no recording":
            unrecorded.append(event)
        else:
            yield event
    if unrecorded:
        say(f"No recording yet for {counted(len(unrecorded), 'meeting')}, such as {unrecorded[0].message}")


@commands.command()
def sources(format: FormatOption = Format.table, library: LibraryOption = None) -> None:
    """List the followed sources, with the health of each."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.adding.follow import find_sources, source_row

    rows = [source_row(source) for source in find_sources()]
    if not rows:
        say(NONE_FOLLOWED)
    if format is not Format.table:
        print_rows((*SOURCE_FIELDS, "url", "read_at", "error"), rows, format)
        return
    print_rows((*SOURCE_FIELDS, "url"), rows, format)
    for row in rows:
        if row["error"]:
            say(f"Source {row['id']}: {row['error']}")


@commands.command()
def unfollow(
    name: Annotated[str, typer.Argument(metavar="SOURCE", help="Its number, URL or town.")],
    library: LibraryOption = None,
) -> None:
    """Stop following a source. Its meetings stay in the library."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.adding import follow as following

    source, *others = following.find_sources([name])
    if others:
        numbers = ", ".join(str(one.pk) for one in (source, *others))
        raise TownVoiceError(f'"{name}" has several sources. Name one by its number: {numbers}.')
    number = source.pk
    following.unfollow(source)
    say(f"No longer following source {number}, {source.town} on {source.platform or 'the web'}.")
