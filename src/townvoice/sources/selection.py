"""Which of a source's listings the user wants."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from townvoice.sources import titles
from townvoice.sources.listing import Listing


@dataclass(frozen=True, slots=True)
class Selection:
    """The filters that choose which of a source's meetings to fetch."""

    match: tuple[str, ...] = ()  # the title or the body holds one of these; `*` fits any
    exclude: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    min_minutes: int = 0
    town: str = ""  # whose meetings are wanted, where a station carries several towns'
    other_towns: tuple[str, ...] = ()

    def without_other_towns(self, listed_titles: Sequence[str]) -> "Selection":
        """Return this selection, also excluding the other towns that a station's titles name."""
        if self.match or not any(map(self._names_town, listed_titles)):
            return self
        places = {titles.place_in(title) for title in listed_titles} - {""}
        return replace(self, other_towns=tuple(place for place in places if not self._names_town(place)))

    def _names_town(self, title: str) -> bool:
        return titles.names(title, titles.TOWN_KIND.sub("", self.town.partition(",")[0]))

    def admits(self, listing: Listing, *, mixed: bool = False) -> bool:
        """Return whether a listing passes the filters.

        What is not known, such as a date, rules nothing out. In a `mixed` source, the title must also sound
        like a meeting's.
        """
        name = f"{listing.title} | {listing.body}"
        if self.match:
            wanted = any(titles.contains(name, phrase) for phrase in self.match)
        else:
            wanted = not mixed or not listing.title or titles.is_meeting(name)
        return (
            wanted
            and (self._names_town(name) or not any(titles.names(name, town) for town in self.other_towns))
            and not any(titles.contains(name, phrase) for phrase in self.exclude)
            and (listing.duration is None or listing.duration >= 60 * self.min_minutes)
            and (listing.date is None or (self.since or date.min) <= listing.date <= (self.until or date.max))
        )
