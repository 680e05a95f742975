"""`townvoice search`."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli import search_rows as rows
from townvoice.cli.library_options import (
    BodyFilter,
    LibraryOption,
    SinceFilter,
    TownFilter,
    UntilFilter,
    checked_filters,
)
from townvoice.cli.output import Format, FormatOption, print_rows, say
from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.library.queries import Filters

commands = typer.Typer()


class Order(StrEnum):
    relevance = "relevance"
    newest = "newest"


class Kind(StrEnum):
    comment = "comment"
    hearing = "hearing"


class Outcome(StrEnum):
    approved = "approved"
    denied = "denied"
    postponed = "postponed"
    unclear = "unclear"
    none = "none"


class Stance(StrEnum):
    in_favour = "for"
    against = "against"
    mixed = "mixed"
    unclear = "unclear"
    none = "none"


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
    items: Annotated[
        bool, typer.Option("--items", help="Items and their decisions, found by the words of their titles.")
    ] = False,
    town: TownFilter = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    topic: Annotated[str | None, typer.Option(metavar="NAME", help="Only remarks that raise it.")] = None,
    kind: Annotated[
        Kind | None,
        typer.Option(case_sensitive=False, help="Only remarks in comment periods, or in hearings."),
    ] = None,
    item: Annotated[
        str | None,
        typer.Option(
            "--item", metavar="ITEM", help="Only remarks on this item: its id, number or title words."
        ),
    ] = None,
    outcome: Annotated[
        Outcome | None, typer.Option(case_sensitive=False, help="Only remarks on items that ended so.")
    ] = None,
    stance: Annotated[
        Stance | None,
        typer.Option(
            "--stance", "--side", case_sensitive=False, help="Only remarks on this side of their item."
        ),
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
    """Search everything said, only the public's remarks, or the items that meetings took up."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library import search as index

    filters = checked_filters(
        town,
        body,
        since,
        until,
        topic=topic,
        speaker=speaker,
        meeting=meeting,
        kind=kind,
        item=item,
        outcome=outcome,
        stance=stance,
    )
    query = [part for part in query or [] if part.strip()]
    if items and (public or documents):
        raise TownVoiceError("--items lists items, and not remarks or documents. Give only one of the three.")
    if items:
        return _print_items(" ".join(query), filters, latest, limit, format)
    scope: index.Scope = "documents" if documents else "remarks" if public or not query else "speech"
    # The shell removes the quotes around a phrase, so they are put back.
    typed = query[0] if len(query) == 1 else " ".join(f'"{part}"' if " " in part else part for part in query)
    limit = 0 if latest else limit
    results = index.search(typed, filters, scope=scope, order=order.value, limit=limit or 1, editor=True)
    every = index.search_latest if latest else index.search_all
    hits = results.hits if limit else every(typed, filters, scope=scope, editor=True)
    if format is Format.table:
        columns = rows.SIDES_TABLE if item or outcome or stance else rows.HIT_TABLE
        print_rows(columns, map(rows.hit_table_row, hits), format)
    else:
        print_rows(rows.HIT_FIELDS.split(), map(rows.hit_row, hits), format)
    if not results.total:
        say("Nothing matches.")
    if results.loose and results.total:
        say("A match may hold only some of the words.")
    if 0 < limit < results.total:
        say(f"{limit} of {results.total:,}{'+' * results.capped} matches. --limit 0 prints them all.")


def _print_items(query: str, filters: Filters, latest: bool, limit: int, format: Format) -> None:
    from townvoice.library.export.items import ITEM_COLUMNS
    from townvoice.library.search import search_items

    found = search_items(query, filters, editor=True)
    if latest and (newest := found.first()):
        found, limit = found.filter(meeting=newest.meeting), 0
    total, shown = found.count(), found[: limit or None].iterator()
    if format is Format.table:
        print_rows(rows.ITEM_TABLE, map(rows.item_table_row, shown), format)
    else:
        print_rows(list(ITEM_COLUMNS), map(rows.item_row, shown), format)
    if not total:
        say("Nothing matches.")
    if 0 < limit < total:
        say(f"{limit} of {total:,} items. --limit 0 prints them all.")
