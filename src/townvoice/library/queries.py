"""Filtered lists of meetings and remarks, as published."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_
from typing import TYPE_CHECKING, Any

from django.db.models import Q, QuerySet

from townvoice.errors import TownVoiceError
from townvoice.library.models import Item, Meeting, Remark, Town
from townvoice.library.published.lasting_ids import find_item
from townvoice.library.store.towns import matching_towns
from townvoice.meeting import OUTCOMES, STANCES, TOPIC_RANKS
from townvoice.words import stem

if TYPE_CHECKING:
    from townvoice.topics import Record


@dataclass(frozen=True, slots=True)
class Filters:
    """Which meetings, remarks or items to list. Letter case never matters, and both dates are included."""

    town: str | None = None
    body: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None
    topic: str | None = None  # any of a remark's topics
    speaker: str | None = None  # part of a name or label: for editors only
    meeting: str | None = None  # its key
    kind: str | None = None  # of remark: "comment" or "hearing"
    main_topic: bool | None = None  # `topic` must be the remark's first, as it is for shares and rises
    item: str | None = None  # an item's id, its number, or words of its title
    outcome: str | None = None  # of the item, or of the item that a remark is about
    stance: str | None = None  # the side that a remark takes on its item

    @property
    def only_remarks(self) -> bool:
        """Whether it asks for something that only the public's remarks have."""
        return any((self.topic, self.kind, self.item, self.outcome, self.stance))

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
        if self.outcome and self.outcome.lower() not in OUTCOMES:
            raise _unknown("outcome", self.outcome, OUTCOMES)
        if self.stance and self.stance.lower() not in STANCES:
            raise _unknown("stance", self.stance, STANCES)
        if self.item and ITEM_ID.fullmatch(self.item.strip()) and not items(Filters(item=self.item)).exists():
            raise TownVoiceError(
                f'No item has the id "{self.item}". `townvoice search --items` shows the ids.'
            )
        if self.since and self.until and self.since > self.until:
            raise TownVoiceError(f"No day is from {self.since} and until {self.until}. Swap the dates.")


ANY = Filters()
ITEM_ID = re.compile(r"[0-9a-f]{12}-i\d+", re.I)
MOST_TITLE_WORDS = 30
NO_BODY = "(none)"  # as `Filters.body`: the meetings that name no body


def get_meeting(key: str) -> Meeting:
    """Return the meeting that has a public id, or refuse an unknown id."""
    if meeting := Meeting.objects.filter(key=key.strip().lower()).select_related("town").first():
        return meeting
    raise TownVoiceError(f'No meeting has the id "{key}". `townvoice list` shows the ids.')


def meetings(filters: Filters = ANY, *, kind: str | None = "meeting") -> QuerySet[Meeting]:
    """Return the meetings that pass the filters, of any status, newest first. `kind=None` adds documents."""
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
    """Return the published remarks that pass the filters, newest first.

    Only an `editor` may name a speaker.
    """
    found = Remark.objects.all()
    if filters.town or filters.body or filters.since or filters.until or filters.meeting:
        found = found.filter(meeting__in=meetings(filters).values("id"))
    if filters.topic:
        named = _topics_named(filters.topic)
        ranks = TOPIC_RANKS[:1] if filters.main_topic else TOPIC_RANKS
        found = found.filter(reduce(or_, (Q(**{f"{rank}__in": named}) for rank in ranks)))
    if filters.kind:
        found = found.filter(kind=filters.kind)
    if filters.item or filters.outcome:
        found = found.filter(item__in=items(filters).order_by().values("id"))
    if filters.stance:
        found = found.filter(stance=filters.stance.lower(), item__isnull=False)
    if speaker := speaker_filter(filters, editor):
        found = found.filter(Q(name__icontains=speaker) | Q(speaker__icontains=speaker))
    return found.select_related("meeting__town", "item", "spoken_in").order_by("-key")


def items(filters: Filters = ANY) -> QuerySet[Item]:
    """Return the items that pass the filters: the newest meeting's first, and in order within a meeting.

    Filters that apply only to remarks are ignored.
    """
    found = Item.objects.filter(items_named(filters.item or ""))
    if filters.town or filters.body or filters.since or filters.until or filters.meeting:
        found = found.filter(meeting__in=meetings(filters).values("id"))
    if filters.outcome:
        found = found.filter(outcome=filters.outcome.lower())
    return found.select_related("meeting__town").order_by("-meeting__date", "-meeting_id", "position")


def items_named(typed: str) -> Q:
    """Return the condition that an item has this id or number, or each of these words in its title."""
    typed = typed.strip()
    if not typed:
        return Q()
    if ITEM_ID.fullmatch(typed):
        now = find_item(typed.lower())
        return Q(id=now.id if isinstance(now, Item) else typed)
    number = re.sub(r"(?i)^item\s+|\.$", "", typed)
    words = re.findall(r"\w+", typed)
    if len(words) > MOST_TITLE_WORDS:
        raise TownVoiceError(f"Give at most {MOST_TITLE_WORDS} words of an item's title.")
    # "4" means item 4, and not every title that holds a 4.
    if not words or re.fullmatch(r"\d{1,2}(\W?[A-Za-z])?", number):
        return Q(number__iexact=number)
    return Q(number__iexact=number) | Q(
        *(Q(title__iregex=rf"\b{stem(word.lower())}") | Q(title__iregex=rf"\b{word}") for word in words)
    )


def speaker_filter(filters: Filters, editor: bool) -> str:
    """Return the speaker that the filters name, or refuse if the user is not an editor."""
    if filters.speaker and not editor:
        raise TownVoiceError("Only editors can list remarks by speaker. Leave that filter out, or sign in.")
    return (filters.speaker or "").strip()


def topic_records(filters: Filters = ANY, *, with_text: bool = False) -> list[Record]:
    """Return the filtered remarks as the records that `topics.shares` and `topics.rising` count."""
    from townvoice.topics import Record

    places: dict[int, dict[str, Any]] = {
        id: {"town": town, "date": date, "meeting": key, "body": body}
        for id, town, date, key, body in meetings(filters).values_list(
            "id", "town__name", "date", "key", "body"
        )
    }
    columns = ("topic", "name", "speaker", "person", *(["text"] if with_text else []))
    rows = remarks(filters).exclude(topic=None).order_by().values("meeting_id", *columns)
    return [Record(**place, **row) for row in rows if (place := places.get(row.pop("meeting_id")))]


def _topics_named(typed: str) -> list[str]:
    """Return the stored topics whose name is the typed one, in any letter case."""
    used = Remark.objects.order_by().values_list(*TOPIC_RANKS).distinct()
    return [topic for topic in set(chain(*used)) if topic and topic.casefold() == typed.strip().casefold()]


def _unknown(what: str, typed: str, known: Iterable[str]) -> TownVoiceError:
    names = sorted(set(filter(None, known)))
    choice = f"Choose from: {'; '.join(names[:40])}." if names else f"Leave out --{what}."
    return TownVoiceError(f'This library has no {what} "{typed}". {choice}')
