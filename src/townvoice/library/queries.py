"""Filtered lists of meetings and remarks, as published."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_
from typing import TYPE_CHECKING, Any

from django.db.models import Q, QuerySet

from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Remark, Town
from townvoice.library.store.towns import matching_towns
from townvoice.meeting import TOPIC_RANKS

if TYPE_CHECKING:
    from townvoice.topics import Record


@dataclass(frozen=True, slots=True)
class Filters:
    """Letter case never matters, and both dates are included."""

    town: str | None = None
    body: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    topic: str | None = None  # any of a remark's topics
    speaker: str | None = None  # part of a name or label: for editors only
    meeting: str | None = None  # its key
    kind: str | None = None  # of remark: "comment" or "hearing"
    main_topic: bool | None = None  # `topic` must be the remark's first, as it is for shares and rises

    def check(self) -> None:
        """Refuse what can match nothing, so that a typing slip does not look like a town with no remarks."""
        if self.town and not matching_towns(self.town):
            raise _unknown("town", self.town, Town.objects.values_list("name", flat=True))
        if self.body and not meetings(Filters(body=self.body)).exists():
            raise _unknown("body", self.body, Meeting.objects.values_list("body", flat=True))
        if self.topic and not _topics_named(self.topic):
            from townvoice.library.folder import current_library
            from townvoice.topics import library_taxonomy

            names = library_taxonomy(current_library().folder).names
            if self.topic.casefold() not in map(str.casefold, names):
                raise _unknown("topic", self.topic, names)
        if self.meeting:
            get_meeting(self.meeting)
        if self.since and self.until and self.since > self.until:
            raise TownVoiceError(f"No day is from {self.since} and until {self.until}. Swap the dates.")


ANY = Filters()
NO_BODY = "(none)"  # as `Filters.body`: the meetings that name no body


def get_meeting(key: str) -> Meeting:
    if meeting := Meeting.objects.filter(key=key.strip().lower()).select_related("town").first():
        return meeting
    raise TownVoiceError(f'No meeting has the id "{key}". `townvoice list` shows the ids.')


def meetings(filters: Filters = ANY, *, kind: str | None = "meeting") -> QuerySet[Meeting]:
    """Of every status, the newest first. `kind=None` takes documents too."""
    conditions = {
        "kind": kind,
        "town__in": matching_towns(filters.town) if filters.town else None,
        "body__iexact": filters.body.strip() if filters.body and filters.body != NO_BODY else None,
        "body__in": [""] if filters.body == NO_BODY else None,
        "date__gte": filters.since,
        "date__lte": filters.until,
        "key": filters.meeting,
    }
    found = Meeting.objects.filter(
        **{name: value for name, value in conditions.items() if value not in (None, "")}
    )
    return found.select_related("town").order_by("-date", "-id")


def remarks(filters: Filters = ANY, *, editor: bool = False) -> QuerySet[Remark]:
    """The newest first. Withheld remarks are never among them."""
    found = Remark.objects.all()
    if filters.town or filters.body or filters.since or filters.until or filters.meeting:
        found = found.filter(meeting__in=meetings(filters).values("id"))
    if filters.topic:
        named = _topics_named(filters.topic)
        ranks = TOPIC_RANKS[:1] if filters.main_topic else TOPIC_RANKS
        found = found.filter(reduce(or_, (Q(**{f"{rank}__in": named}) for rank in ranks)))
    if filters.kind:
        found = found.filter(kind=filters.kind)
    if speaker := speaker_filter(filters, editor):
        found = found.filter(Q(name__icontains=speaker) | Q(speaker__icontains=speaker))
    return found.select_related("meeting__town", "item", "spoken_in").order_by("-key")


def speaker_filter(filters: Filters, editor: bool) -> str:
    if filters.speaker and not editor:
        raise TownVoiceError("Only editors can list remarks by speaker. Leave that filter out, or sign in.")
    return (filters.speaker or "").strip()


def topic_records(filters: Filters = ANY, *, with_text: bool = False) -> list[Record]:
    """What `topics.shares` and `topics.rising` count."""
    from townvoice.topics import Record

    places: dict[int, dict[str, Any]] = {
        id: {"town": town, "date": date, "meeting": key, "body": body}
        for id, town, date, key, body in meetings(filters).values_list(
            "id", "town__name", "date", "key", "body"
        )
    }
    columns = ("topic", "name", "speaker", *(["text"] if with_text else []))
    rows = remarks(filters).exclude(topic=None).order_by().values("meeting_id", *columns)
    return [Record(**place, **row) for row in rows if (place := places.get(row.pop("meeting_id")))]


def _topics_named(typed: str) -> list[str]:
    used = Remark.objects.order_by().values_list(*TOPIC_RANKS).distinct()
    return [topic for topic in set(chain(*used)) if topic and topic.casefold() == typed.strip().casefold()]


def _unknown(what: str, typed: str, known: Iterable[str]) -> TownVoiceError:
    names = sorted(set(filter(None, known)))
    choice = f"Choose from: {'; '.join(names[:40])}." if names else f"Leave out --{what}."
    return TownVoiceError(f'This library has no {what} "{typed}". {choice}')
