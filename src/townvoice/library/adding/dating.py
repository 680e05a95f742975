"""Read a date such as 03-04-26 with its day and month in the order that the names around it show."""

import datetime
import re
from collections import defaultdict
from pathlib import Path

from townvoice.library.entries import Entry
from townvoice.library.models import Meeting
from townvoice.library.store.towns import town_slug
from townvoice.sources.dates import date_order, find_date, possible_dates


class MeetingNames:
    """The names met in one run of `add`, which show whether a town puts days or months first."""

    def __init__(self) -> None:
        self._by_town: dict[str, set[str]] = defaultdict(set)
        self._by_pattern: dict[tuple[Path, str], set[str]] = defaultdict(set)

    def meet(self, entry: Entry, name: str) -> None:
        """Remember the name of an entry's meeting."""
        self._by_town[town_slug(entry.town)].add(name)
        self._alike(entry, name).add(name)

    def date_of(self, entry: Entry, name: str) -> datetime.date | None:
        """Return the date that an ambiguous name means, or None if the other names do not settle it.

        The town's own names decide. Only if none of them can are names of the same pattern in the same folder
        used.
        """
        if len(possible_dates(name)) < 2:
            return None
        town = town_slug(entry.town)
        own = {*self._by_town[town], *Meeting.objects.filter(town__slug=town).values_list("title", flat=True)}
        telling = [other for other in own if date_order([other])]
        order = date_order(telling or self._alike(entry, name))
        # 17-03-26 has two readings, so it tells no order. It still rules out the month coming first.
        fits = all(len(possible_dates(other, order=order)) < 2 for other in own)
        return find_date(name, order=order) if fits else None

    def _alike(self, entry: Entry, name: str) -> set[str]:
        """Return the names met so far in the entry's folder that have the same pattern as this one."""
        if not isinstance(entry.input, Path):
            return set()
        return self._by_pattern[entry.input.parent, re.sub(r"\d", "0", re.sub(r"[^\W\d_]+", "a", name))]


def date_note(meeting: Meeting) -> str:
    """Return a warning if a meeting has no date or shares its day with another, and else ""."""
    if meeting.kind == "document":
        return ""
    if meeting.date:
        day = Meeting.objects.filter(town=meeting.town, date=meeting.date, body__iexact=meeting.body)
        other = day.filter(kind="meeting", words__gt=0).exclude(pk=meeting.pk).first()
        advice = "If that is the same meeting, `townvoice remove` one, or its remarks count twice."
        return f"It shares its day with {other.key}. {advice}" if other else ""
    meanings = " or ".join(map(str, sorted(possible_dates(meeting.title))))
    cause = f"Its date may be {meanings}" if meanings else "Its name gives no date"
    return f"{cause}, so it has none. Set it with `townvoice edit {meeting.key} --date DATE`."
