"""Topics' shares by town and by month. Each town is counted again only when its meetings change."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db.models import Count, Max, Sum

from townvoice import topics
from townvoice.library import current_library, queries
from townvoice.library.models import Status, Town
from townvoice.library.store.transactions import snapshot
from townvoice.topics import Share
from townvoice.topics.comparison import UNDATED, count_shares, month_of
from townvoice.web.timeline import Period, by_period, periods

FEWEST_FOR_A_SHARE = 10  # remarks in a period


@dataclass(frozen=True, slots=True)
class TownState:
    """A town's counts of meetings and remarks, with a stamp that tells whether they have changed."""

    slug: str
    name: str
    meetings: int
    remarks: int
    latest: datetime.date | None
    stamp: str  # differs whenever anything published about the town may have changed


@dataclass(frozen=True, slots=True)
class TownShares:
    town: TownState
    overall: list[Share]
    by_month: list[Share]


@dataclass(frozen=True, slots=True)
class Column:
    """One period of a topic's trend: its remarks, and the total on all topics."""

    period: Period
    remarks: int
    total: int

    @property
    def share(self) -> float:
        return self.remarks / self.total if self.total else 0

    @property
    def is_thin(self) -> bool:
        """Whether the period has so few remarks that its share says little."""
        return self.total < FEWEST_FOR_A_SHARE

    @property
    def label(self) -> str:
        return f"{self.period}: {self.remarks} of {self.total} remarks"


@dataclass(frozen=True, slots=True)
class Trend:
    topic: str
    remarks: int  # all its remarks, dated or not
    undated: int
    columns: list[Column]


def town_states(only: Town | None = None) -> list[TownState]:
    """Return the state of each town that has an analysed meeting, or of `only` one, in order of name."""
    analysed = queries.meetings().filter(status=Status.ANALYSED).order_by("town__name")
    if only:
        analysed = analysed.filter(town=only)
    rows = analysed.values_list("town__slug", "town__name").annotate(
        Count("id"), Sum("remark_count"), Max("date"), Sum("id"), Sum("revision"), Max("added_at")
    )
    return [
        TownState(slug, name, meetings, remarks, latest, " ".join(map(str, [meetings, *version])))
        for slug, name, meetings, remarks, latest, *version in rows
    ]


def town_shares(towns: Iterable[TownState]) -> list[TownShares]:
    """Return each town's shares of topics, in all and by month, leaving out towns with no remarks."""
    counted = (_counted(current_library().folder, town) for town in towns)
    return [shares for shares in counted if shares.overall]


@lru_cache(maxsize=2048)
def _counted(_library: Path, town: TownState) -> TownShares:
    filters = queries.Filters(town=town.slug)
    with snapshot():
        months = {id: month_of(date) for id, date in queries.meetings(filters).values_list("id", "date")}
        remarks = queries.remarks(filters).exclude(topic=None).order_by()
        rows: list[tuple[int, Any, str]] = list(remarks.values_list("meeting", "topic", "person"))
    return TownShares(
        town,
        count_shares([(town.name, topic, person) for _, topic, person in rows]),
        count_shares([(months[meeting], topic, person) for meeting, topic, person in rows]),
    )


def trends(towns: Sequence[TownShares]) -> list[Trend]:
    """Return each topic's remarks over the same periods, which cover every meeting. The largest is first."""
    by_topic: dict[str, Counter[datetime.date | None]] = defaultdict(Counter)
    every: Counter[datetime.date | None] = Counter()
    for town in towns:
        for share in town.by_month:
            month = None if share.group == UNDATED else datetime.date.fromisoformat(f"{share.group:0>7}-01")
            by_topic[share.topic][month] += share.remarks
            every[month] += share.remarks
    if len(columns := periods(every)) < 2:
        return []
    totals = by_period(every, columns)
    found = [
        Trend(
            topic,
            counts.total(),
            counts[None],
            [Column(period, count, totals[period]) for period, count in by_period(counts, columns).items()],
        )
        for topic, counts in by_topic.items()
        if topic != topics.OTHER
    ]
    return sorted(found, key=lambda trend: (-trend.remarks, trend.topic))
