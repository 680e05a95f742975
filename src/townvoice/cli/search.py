"""`townvoice search`."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library_options import (
    BodyFilter,
    LibraryOption,
    SinceFilter,
    TownFilter,
    UntilFilter,
    checked_filters,
)
from townvoice.cli.output import Format, FormatOption, print_rows, say
from townvoice.clock import timestamp

if TYPE_CHECKING:
    from townvoice.library.search.hits import Hit

commands = typer.Typer()

HIT_FIELDS = "town body date meeting start kind speaker name topic remark snippet text url topics"


class Order(StrEnum):
    relevance = "relevance"
    newest = "newest"


class Kind(StrEnum):
    comment = "comment"
    hearing = "hearing"


@commands.command()
def search(
    query: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUERY]",
            help='Words, "a phrase", this OR that, NOT this, prefix*, or a question. '
            "With none, the public's remarks are listed.",
        ),
    ] = None,
    public: Annotated[bool, typer.Option("--public", "--remarks", help="Only the public's remarks.")] = False,
    documents: Annotated[bool, typer.Option("--documents", help="Documents, instead of meetings.")] = False,
    town: TownFilter = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="Only remarks that raise it.")] = None,
    kind: Annotated[
        Kind | None,
        typer.Option(case_sensitive=False, help="Only remarks in comment periods, or in hearings."),
    ] = None,
    speaker: Annotated[
        str | None, typer.Option(metavar="NAME", help="Part of a speaker's name or label.")
    ] = None,
    meeting: Annotated[str | None, typer.Option(metavar="ID", help="Only this meeting.")] = None,
    latest: Annotated[
        bool, typer.Option("--latest", help="Only the newest meeting that has a match, in the order spoken.")
    ] = False,
    order: Annotated[Order, typer.Option(case_sensitive=False, help="What comes first.")] = Order.relevance,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, metavar="N", help="Hits to print; 0 for all, newest first.")
    ] = 20,
    format: FormatOption = Format.table,
    library: LibraryOption = None,
) -> None:
    """Search everything said, or only the public's remarks."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library import search as index

    filters = checked_filters(
        town, body, since, until, topic=topic, speaker=speaker, meeting=meeting, kind=kind
    )
    query = [part for part in query or [] if part.strip()]
    scope: index.Scope = "documents" if documents else "remarks" if public or not query else "speech"
    # The shell takes the quotes off one phrase among several words.
    typed = query[0] if len(query) == 1 else " ".join(f'"{part}"' if " " in part else part for part in query)
    limit = 0 if latest else limit
    results = index.search(typed, filters, scope=scope, order=order.value, limit=limit or 1, editor=True)
    every = index.search_latest if latest else index.search_all
    hits = results.hits if limit else every(typed, filters, scope=scope, editor=True)
    if format is Format.table:
        print_rows(["date", "town", "time", "speaker", "words", "remark"], map(_table_row, hits), format)
    else:
        print_rows(HIT_FIELDS.split(), map(_hit_row, hits), format)
    if not results.total:
        say("Nothing matches.")
    if results.loose and results.total:
        say("A match may hold only some of the words.")
    if 0 < limit < results.total:
        say(f"{limit} of {results.total:,}{'+' * results.capped} matches. --limit 0 prints them all.")


def _table_row(hit: Hit) -> dict[str, object]:
    speaker = hit.remark.name or hit.speaker or "a resident" if hit.remark else hit.speaker
    where = {"date": hit.meeting.date, "town": hit.meeting.town.name, "time": timestamp(hit.start)}
    return where | {"speaker": speaker, "words": hit.snippet, "remark": hit.remark and hit.remark.id}


def _hit_row(hit: Hit) -> dict[str, object]:
    meeting, remark = hit.meeting, hit.remark
    return {
        "town": meeting.town.name,
        "body": meeting.body,
        "date": meeting.date and meeting.date.isoformat(),
        "meeting": meeting.key,
        "start": None if hit.start is None else round(hit.start, 2),
        "kind": remark.kind if remark else "other",
        "speaker": hit.speaker,
        "name": remark and remark.name,
        "topic": remark and remark.topic,
        "topics": remark.topics if remark else [],
        "remark": remark and remark.id,
        "snippet": hit.snippet,
        "text": hit.text,
        "url": meeting.play_link(hit.start) or None,
    }
