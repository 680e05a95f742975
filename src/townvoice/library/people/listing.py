"""List a town's people, with their remarks."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from townvoice.library.models import Remark, Town


@dataclass(frozen=True)
class Person:
    """One resident of a town, with the remarks that are taken to be theirs."""

    key: str  # tells people apart within one town
    remarks: list[Remark]  # the published ones, the newest first

    @property
    def name(self) -> str:
        """The name under which most of their remarks are published, or else the fullest."""
        names = Counter(remark.name for remark in self.remarks if remark.name)
        return max(names, key=lambda name: (" " in name, names[name], len(name)), default="")

    @property
    def heard_as(self) -> list[str]:
        """Their name's other spellings in the transcripts."""
        return sorted({remark.original_name or "" for remark in self.remarks if remark.name} - {self.name})

    @property
    def meetings(self) -> int:
        return len({remark.meeting_id for remark in self.remarks})

    def __str__(self) -> str:
        return self.name or "Someone who gave no name"


def remarks_in(town: Town) -> QuerySet[Remark]:
    return Remark.objects.filter(meeting__town=town)


def find_people(town: Town, keys: Collection[str]) -> dict[str, Person]:
    """Return those of these people who have a published remark, by their keys."""
    remarks = defaultdict(list)
    own = remarks_in(town).filter(person__in=keys).select_related("meeting").defer("nameless_text")
    for remark in own.order_by("-key"):
        remarks[remark.person].append(remark)
    return {key: Person(key, remarks[key]) for key in keys if key in remarks}


def repeat_speakers(town: Town, name: str = "") -> QuerySet[Remark, dict[str, Any]]:
    """Return `person`, `meetings` and `remarks` for all who spoke at several meetings, the most often first.

    Given part of a `name`, it returns everyone of that name instead, however often they spoke.
    """
    remarks = remarks_in(town)
    if name:
        named = remarks.exclude(name=None).filter(Q(name__icontains=name) | Q(original_name__icontains=name))
        remarks = remarks.filter(person__in=named.values("person"))
    counted = remarks.values("person").annotate(meetings=Count("meeting", distinct=True), remarks=Count("*"))
    return counted.filter(meetings__gte=1 if name else 2).order_by("-meetings", "-remarks", "person")
