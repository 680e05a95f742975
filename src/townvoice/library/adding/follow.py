"""Followed channels and portals: `follow` one once, and `sync` brings in whatever is new."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import Count

from townvoice import speech
from townvoice.errors import TownVoiceError
from townvoice.library.adding import sync_lock
from townvoice.library.adding.batch import add
from townvoice.library.adding.storing import Outcome
from townvoice.library.adding.visits import Visit, entry_for, meetings_of, record, visit
from townvoice.library.analysing.settings import TranscriptionSettings
from townvoice.library.entries import Entry
from townvoice.library.models import Source, Status
from townvoice.library.store.towns import (
    checked_slug,
    ensure_town,
    forget_empty_towns,
    full_name,
    matching_towns,
)
from townvoice.library.store.transactions import writing
from townvoice.sources import Listing, collect
from townvoice.sources.selection import Selection
from townvoice.sources.web import UnavailableError, shown


def follow(
    url: str, town: str, *, body: str = "", place_code: str = "", selection: Selection | None = None
) -> Visit:
    """Start following, or change a source's filters. Its list is read, but no meeting is fetched."""
    selection = selection or Selection()
    url = _checked(url, town, selection)
    found: collect.Catalogue | UnavailableError
    try:
        found = collect.catalogue(url, replace(selection, town=town))
    except UnavailableError as error:  # the address may well be right, and `sync` will try again
        found = error
    with writing():
        return record(save_source(url, town, body=body, place_code=place_code, selection=selection), found)


def save_source(url: str, town: str, *, body: str = "", place_code: str = "", selection: Selection) -> Source:
    """Store a source, or the new filters of the one at that address, without reading its list."""
    with writing():
        source, _ = Source.objects.update_or_create(
            url=_checked(url, town, selection),
            defaults={
                "town": ensure_town(full_name(town, place_code), place_code),
                "body": body.strip(),
                "match": "\n".join(selection.match),
                "exclude": "\n".join(selection.exclude),
                "since": selection.since,
                "until": selection.until,
                "min_minutes": selection.min_minutes,
            },
        )
    return source


def unfollow(source: Source) -> None:
    """Stop following a source. Its meetings stay in the library, but for those never tried."""
    with writing():
        meetings_of(source).filter(status=Status.LISTED).delete()
        source.delete()
        forget_empty_towns()


def find_sources(names: Sequence[str] = ()) -> list[Source]:
    """Return the followed sources that have these numbers, URLs or towns, or all of them if none is named."""
    sources = list(Source.objects.select_related("town").order_by("pk"))
    chosen: set[Source] = set()
    for name in names:
        towns = matching_towns(name)
        matches = [
            one for one in sources if name == str(one.pk) or _same_url(name, one.url) or one.town in towns
        ]
        if not matches:
            raise TownVoiceError(f'No followed source is "{shown(name)}". `townvoice sources` lists them.')
        chosen.update(matches)
    return [source for source in sources if source in chosen or not names]


def source_row(source: Source) -> dict[str, object]:
    """Return a source's health, and a count of its meetings in each state, as `townvoice sources` prints."""
    counts = dict(meetings_of(source).values_list("status").annotate(Count("pk")))
    latest = meetings_of(source).filter(status=Status.ANALYSED).order_by("-date").first()
    return {
        "id": source.pk,
        "town": source.town.name,
        "platform": source.platform,
        "health": source.health,
        "analysed": counts.get(Status.ANALYSED, 0),
        "waiting": counts.get(Status.LISTED, 0),
        "no_recording": counts.get(Status.NO_RECORDING, 0),
        "failed": counts.get(Status.FAILED, 0),
        "latest": str(latest.date) if latest and latest.date else None,
        "read_at": source.succeeded_at.isoformat(timespec="minutes") if source.succeeded_at else None,
        "url": shown(source.url),
        "error": source.error,
    }


def sync(
    sources: Sequence[Source] | None = None,
    *,
    limit: int | None = None,
    retry_all: bool = False,
    jobs: int | None = 1,
    cluster: str | None = None,
    transcription: TranscriptionSettings | None = None,
    progress: speech.Progress | None = None,
) -> Iterator[Visit | Outcome]:
    """Read each source's list, and add its new meetings, at most `limit` from each.

    Yields a `Visit` for each source, and then an `Outcome` for each meeting that was tried.
    """
    with sync_lock.alone():
        entries: list[Entry] = []
        for source in find_sources() if sources is None else sources:
            yield (visited := visit(source, retry_all=retry_all))
            entries += [entry_for(source, listing) for listing in visited.due[:limit]]
        yield from add(entries, jobs=jobs, cluster=cluster, transcription=transcription, progress=progress)


def fetch(source: Source, listing: Listing) -> None:
    """Bring in one of a source's meetings. A failure is recorded on the meeting, not raised."""
    list(add([entry_for(source, listing)]))


def is_untried(source: Source, listing: Listing) -> bool:
    """Return whether a listed meeting is still waiting for its first try."""
    return meetings_of(source).filter(external_id=listing.id, status=Status.LISTED).exists()


def _checked(url: str, town: str, selection: Selection) -> str:
    """Return the address in full, once it and the other details have been checked."""
    checked_slug(town)
    if selection.since and selection.until and selection.since > selection.until:
        raise TownVoiceError(f"--since {selection.since} is after --until {selection.until}. Swap them.")
    return collect.web_address(url)


def _same_url(typed: str, url: str) -> bool:
    return typed.split("://", 1)[-1].rstrip("/") in (
        one.split("://", 1)[-1].rstrip("/") for one in (url, shown(url))
    )
