"""Options that the library's commands share."""

from __future__ import annotations

import datetime
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from townvoice.library.queries import Filters

LibraryOption = Annotated[
    Path | None,
    typer.Option(
        "--library",
        metavar="DIR",
        help="The library's folder. Default: $TOWNVOICE_LIBRARY, else your data directory.",
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="Meetings at a time. Default: one a core."),
]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
]
TownFilter = Annotated[str | None, typer.Option("--town", metavar="NAME", help="Only this town.")]
BodyFilter = Annotated[str | None, typer.Option("--body", metavar="NAME", help="Only this council or board.")]
SinceFilter = Annotated[
    str | None, typer.Option("--since", metavar="DATE", help="From this day, month (2026-03) or year.")
]
UntilFilter = Annotated[
    str | None, typer.Option("--until", metavar="DATE", help="To the end of this day, month or year.")
]


def checked_filters(
    town: str | None, body: str | None, since: str | None, until: str | None, **others: Any
) -> Filters:
    """Return the filters for the options as typed, refusing any that the open library cannot match."""
    from townvoice.library.queries import Filters

    filters = Filters(town, body, *days_between(since, until), **others)
    filters.check()
    return filters


def days_between(since: str | None, until: str | None) -> tuple[datetime.date | None, datetime.date | None]:
    """Return the first day of `since` and the last day of `until`, with None for one that was not typed."""
    first, _ = days_in(since) if since else (None, None)
    _, last = days_in(until) if until else (None, None)
    return first, last


def days_in(typed: str) -> tuple[datetime.date, datetime.date]:
    """Return the first and last day of a typed year, month or day."""
    from calendar import monthrange

    from townvoice.library.entries import typed_date

    if not (period := re.fullmatch(r"([12]\d{3})(?:[-/](0?[1-9]|1[0-2]))?", typed.strip())):
        return typed_date(typed), typed_date(typed)
    year, first, last = int(period[1]), int(period[2] or 1), int(period[2] or 12)
    return datetime.date(year, first, 1), datetime.date(year, last, monthrange(year, last)[1])
