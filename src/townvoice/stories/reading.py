"""List and show stories. Whatever comes from here holds only published words."""

import datetime
from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, F, Max, Min, QuerySet

from townvoice.errors import TownVoiceError
from townvoice.library.models import Item, Meeting, Remark
from townvoice.library.store.towns import matching_towns
from townvoice.stories.deciding import whole_of
from townvoice.stories.models import Member, Status, Story
from townvoice.web.matters import DECIDED


@dataclass(frozen=True, slots=True)
class Summary:
    """A story with its counts, its first and last days, and its latest decision."""

    story: Story
    remarks: int = 0
    people: int = 0
    items: int = 0
    meetings: int = 0
    first_day: datetime.date | None = None
    last_day: datetime.date | None = None
    decision: Item | None = None  # the latest


@dataclass(slots=True)
class Episode:
    """What one meeting added to a story."""

    meeting: Meeting
    items: list[Item] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)  # in the order spoken


def stories(town: str | None = None, status: str = Status.KEPT) -> QuerySet[Story]:
    """Return the stories of one town or of all, the one that came up most lately first."""
    found = Story.objects.filter(status=status, merged_into=None).select_related("town")
    if town:
        found = found.filter(town__in=matching_towns(town))
    return found.annotate(latest=Max("members__meeting__date")).order_by(
        F("latest").desc(nulls_last=True), "id"
    )


def list_stories(town: str | None = None, status: str = Status.KEPT) -> list[Summary]:
    """Return a summary of each story that is `kept`, `proposed` or `dismissed`."""
    return summarise(list(stories(town, status)))


def summarise(shown: list[Story]) -> list[Summary]:
    """Count the remarks, people and meetings of these stories, and find the latest decision of each."""
    rows = (
        Member.objects.filter(story__in=shown)
        .values("story")
        .annotate(
            remarks=Count("remark"),
            people=Count("remark__person", distinct=True),
            items=Count("item"),
            meetings=Count("meeting", distinct=True),
            first_day=Min("meeting__date"),
            last_day=Max("meeting__date"),
        )
    )
    counts = {row.pop("story"): row for row in map(dict, rows)}
    decided = Member.objects.filter(story__in=shown, item__outcome__in=DECIDED)
    latest = dict(decided.order_by("meeting__date", "meeting", "item__position").values_list("story", "item"))
    items = Item.objects.select_related("meeting").defer("original").in_bulk(latest.values())
    return [
        Summary(story, **counts.get(story.pk, {}), decision=items.get(latest.get(story.pk)))
        for story in shown
    ]


def get_story(id_or_name: int | str) -> Story:
    """Return a story by its id or its name. For one that was merged, return the whole."""
    typed = str(id_or_name).strip().casefold()
    named = [
        story
        for story in Story.objects.select_related("town")
        if typed in (str(story.pk), story.title.casefold())
    ]
    found = {whole_of(story) for story in named}
    found = {story for story in found if story.is_published} or found
    if len(found) > 1:
        ids = "; ".join(f"{story.pk} in {story.town}" for story in sorted(found, key=lambda story: story.pk))
        raise TownVoiceError(f'Several stories are called "{id_or_name}". Give an id: {ids}.')
    if not found:
        raise TownVoiceError(f'There is no story "{id_or_name}". `townvoice stories list` shows their ids.')
    return found.pop()


def meetings_of(story: Story) -> QuerySet[Meeting]:
    """Return the meetings at which a story came up, the newest first."""
    found = Meeting.objects.filter(pk__in=story.members.values("meeting")).select_related("town")
    return found.order_by(F("date").desc(nulls_last=True), "-id")


def items_of(story: Story) -> QuerySet[Item]:
    """Return a story's items, the newest first."""
    found = Item.objects.filter(pk__in=story.members.values("item")).select_related("meeting__town")
    return found.defer("original").order_by(F("meeting__date").desc(nulls_last=True), "-meeting", "-position")


def remarks_by_day(story: Story) -> Counter[datetime.date | None]:
    return Counter(dict(story.members.values_list("meeting__date").annotate(Count("remark"))))


def episodes(story: Story, meetings: list[Meeting] | None = None) -> list[Episode]:
    """Return a story's timeline, the newest meeting first, or only the part at the given `meetings`."""
    found = {each.pk: Episode(each) for each in (meetings_of(story) if meetings is None else meetings)}
    members = story.members.filter(meeting__in=found)
    for item in Item.objects.filter(pk__in=members.values("item")).defer("original"):
        item.meeting = found[item.meeting_id].meeting
        found[item.meeting_id].items.append(item)
    for remark in Remark.objects.filter(pk__in=members.values("remark")):
        remark.meeting = found[remark.meeting_id].meeting
        found[remark.meeting_id].remarks.append(remark)
    return list(found.values())
