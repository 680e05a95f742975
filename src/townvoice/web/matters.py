"""What is news in a meeting: its decisions, and the matters that people disagreed over."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

from django.db.models import Count

from townvoice.library.models import Item, Meeting, Remark
from townvoice.topics import OTHER
from townvoice.web import quotes, wording
from townvoice.web.item_terms import stored_terms

DECIDED = ("approved", "denied", "postponed")
LEAST_DISPUTE = 2  # two people against, one on each side, or one member outvoted
CROWD = 5  # people: an item that so many spoke on is news, whatever their sides
# A decision counts as this many speakers in ordering the news, and a denial or delay as twice that.
DECISION_WORTH = 2
FADING = 0.9  # what is left of a dispute's claim on a page after each later meeting


@dataclass(frozen=True, slots=True, eq=False)
class Matter:
    """An item, together with any later ones in which the meeting took it up again."""

    parts: Sequence[Item]
    terms: Sequence[str] = ()

    @property
    def decision(self) -> Item | None:
        """The last part in which something was decided."""
        return next((part for part in reversed(self.parts) if part.outcome in DECIDED), None)

    @property
    def item(self) -> Item:
        """The part on which most people spoke, or else the first."""
        return max(self.parts, key=lambda part: part.tally.people)

    @property
    def verified(self) -> bool:
        return wording.claims_verified(self.item, self.decision)

    @property
    def dispute(self) -> float:
        """How far people disagreed. Each objector counts, and counts more if someone took the other side."""
        item, decision = self.item, self.decision
        objectors = item.against + item.mixed / 2
        outvoted = min(decision.yes or 0, decision.no or 0) if decision else 0
        return objectors + 2 * min(item.in_favour, objectors) + 2 * outvoted

    @property
    def interest(self) -> tuple[float, bool, int]:
        """A key that is higher for what a reader would want to hear of first."""
        weight = 0 if not self.decision else 1 if self.decision.outcome == "approved" else 2
        attention = self.dispute + self.item.tally.people + DECISION_WORTH * weight
        named = bool(self.item.title) and self.item.type == "business"
        return attention, named, sum(part.last_word - part.first_word for part in self.parts)


Lead = tuple[Matter, list[Remark]]  # a matter, with remarks to quote from either side


@dataclass(frozen=True, slots=True)
class Digest:
    """A meeting and its matters, in the order in which it took them up."""

    meeting: Meeting
    matters: list[Matter]
    topics: list[str] = field(default_factory=list)  # those that the public raised most

    @property
    def decisions(self) -> list[Matter]:
        """The matters that were decided, the most interesting first."""
        return [matter for matter in self.highlights if matter.decision]

    @property
    def highlights(self) -> list[Matter]:
        """The matters that were decided or that the public spoke on, the most interesting first."""
        eventful = (matter for matter in self.matters if matter.decision or matter.item.tally.people)
        return sorted(eventful, key=lambda matter: matter.interest, reverse=True)


def matters_of(items: Iterable[Item], terms: Sequence[Sequence[str]] = ()) -> list[Matter]:
    """Group one meeting's items into matters. `terms` are those of each item, if they are known."""
    parts: dict[int, list[Item]] = defaultdict(list)
    first_part: dict[int | None, int] = {}
    for item in items:
        first_part[item.position] = first_part.get(item.resumes, item.position)
        parts[first_part[item.position]].append(item)
    return [Matter(own, terms[first] if first < len(terms) else ()) for first, own in parts.items()]


def digests(meetings: Iterable[Meeting], *, with_terms: bool = True) -> list[Digest]:
    """Return a digest of each meeting, in the same few queries however many there are."""
    by_id = {meeting.pk: meeting for meeting in meetings}
    items: dict[int, list[Item]] = defaultdict(list)
    for item in Item.objects.filter(meeting__in=by_id).defer("original"):
        item.meeting = by_id[item.meeting_id]
        items[item.meeting_id].append(item)
    topics: dict[int, list[str]] = defaultdict(list)
    remarks = Remark.objects.filter(meeting__in=by_id).exclude(topic=None).exclude(topic=OTHER)
    counted = remarks.values_list("meeting", "topic").annotate(count=Count("id")).order_by("-count", "topic")
    for id, topic, _ in counted:
        topics[id].append(topic)
    terms = stored_terms({by_id[id]: own for id, own in items.items()}) if with_terms else {}
    return [
        Digest(meeting, matters_of(items[id], terms.get(meeting, ())), topics[id][:2])
        for id, meeting in by_id.items()
    ]


def leading_matters(newest_first: Sequence[Digest], count: int) -> dict[str, list[Lead]]:
    """Return up to `count` matters of these meetings, under the headings that they earn.

    The most disputed come first, and those that drew a crowd fill any room that is left. An item with no
    title is passed over, as nobody could tell what its tally is for or against.
    """
    contested, crowded = {}, {}
    for age, digest in enumerate(newest_first):
        for matter in filter(lambda matter: matter.item.title, digest.matters):
            if matter.dispute >= LEAST_DISPUTE:
                contested[matter] = matter.dispute * FADING**age
            elif matter.item.tally.people >= CROWD:
                crowded[matter] = matter.item.tally.people * FADING**age
    first = nlargest(count, contested, key=contested.__getitem__)
    others = nlargest(count - len(first), crowded, key=crowded.__getitem__)
    remarks = list(Remark.objects.filter(item__in=[matter.item for matter in first + others]))

    def lead(matter: Matter) -> Lead:
        return matter, quotes.voices([remark for remark in remarks if remark.item_id == matter.item.id])

    headed = {"Most contested": first, "Most spoken on": others}
    return {heading: list(map(lead, matters)) for heading, matters in headed.items() if matters}
