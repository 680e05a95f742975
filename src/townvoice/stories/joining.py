"""Keep each story's members in step with the published words. Callers hold `writing()`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from townvoice.library.models import Item, Meeting, Remark
from townvoice.stories.models import Choice, Member, Story
from townvoice.storylines.joining import Said, members_of
from townvoice.storylines.terms import fixed_parts, term_key

MATTERS = ("business", "report")  # a consent agenda or a comment period is about many things at once


@dataclass(frozen=True, slots=True)
class Rule:
    """What decides a story's members: its terms and choices, and those of the stories merged into it."""

    story: Story
    terms: list[str]
    remarks: dict[str, bool]
    items: dict[str, bool]


def rules_of(town_id: int) -> list[Rule]:
    """Return a rule for each of the town's stories that has not been merged into another."""
    stories = Story.objects.filter(town=town_id).in_bulk()

    def whole(story: Story) -> Story:
        return whole(stories[story.merged_into_id]) if story.merged_into_id else story

    rules = {id: Rule(story, [], {}, {}) for id, story in stories.items() if not story.merged_into_id}
    for story in sorted(stories.values(), key=lambda story: story.pk not in rules):
        known = rules[whole(story).pk].terms
        known += [term for term in story.terms if term_key(term) not in map(term_key, known)]
    choices = Choice.objects.filter(story__town=town_id) if stories else ()
    # The whole story's choices come last, and so win.
    for choice in sorted(choices, key=lambda choice: choice.story_id in rules):
        rule = rules[whole(stories[choice.story_id]).pk]
        (rule.items if choice.kind == "item" else rule.remarks)[choice.chosen_id] = choice.belongs
    return list(rules.values())


def remarks_as_said(remarks: QuerySet[Remark]) -> list[Said]:
    """Return remarks in the form that `storylines` reads.

    Speakers' names are masked, so that no term can gather one resident's remarks.
    """
    return [Said(*row) for row in remarks.values_list("id", "nameless_text", "item", "person", "meeting")]


def items_as_said(items: QuerySet[Item], chosen: Collection[str] = ()) -> list[Said]:
    """Return in the form that `storylines` reads the items that are about one matter, or were `chosen`."""
    rows = items.values_list("id", "nameless_title", "type", "meeting")
    return [
        Said(id, title or "", meeting=meeting)
        for id, title, type, meeting in rows
        if type in MATTERS or id in chosen
    ]


def join_meeting(meeting: Meeting, **signal: Any) -> None:
    """Work out again which of one meeting's remarks and items are in which stories."""
    rules = rules_of(meeting.town_id)
    touched = set(Member.objects.filter(meeting=meeting).values_list("story", flat=True))
    Member.objects.filter(meeting=meeting).delete()
    if rules:
        touched |= {member.story_id for member in Member.objects.bulk_create(_members(rules, [meeting.pk]))}
    # A meeting that has moved leaves the stories of its old town.
    for town_id in set(Story.objects.filter(pk__in=touched).values_list("town", flat=True)):
        for rule in rules if town_id == meeting.town_id else rules_of(town_id):
            if rule.story.pk in touched:
                _note_terms(rule)


def join_stories(town_id: int, story_ids: Collection[int]) -> None:
    """Work out the members of these stories again, from all of the town's meetings."""
    Member.objects.filter(story__in=story_ids).delete()
    for rule in rules_of(town_id):
        if rule.story.pk in story_ids:
            Member.objects.bulk_create(_members([rule], _possible_meetings(rule)))
            _note_terms(rule)


def _members(rules: Sequence[Rule], meeting_ids: Collection[int]) -> Iterator[Member]:
    chosen = {id for rule in rules for id in rule.items}
    remarks_at: dict[Any, list[Said]] = defaultdict(list)
    items_at: dict[Any, list[Said]] = defaultdict(list)
    for remark in remarks_as_said(Remark.objects.filter(meeting__in=meeting_ids)):
        remarks_at[remark.meeting].append(remark)
    for item in items_as_said(Item.objects.filter(meeting__in=meeting_ids), chosen):
        items_at[item.meeting].append(item)
    for meeting_id in remarks_at | items_at:
        remarks, items = remarks_at[meeting_id], items_at[meeting_id]
        for rule in rules:
            found = members_of(
                rule.terms, remarks, items, chosen_remarks=rule.remarks, chosen_items=rule.items
            )
            for id, terms in found.remarks.items():
                yield Member(story=rule.story, meeting_id=meeting_id, remark_id=id, terms=terms)
            for id, terms in found.items.items():
                yield Member(story=rule.story, meeting_id=meeting_id, item_id=id, terms=terms)


def _possible_meetings(rule: Rule) -> set[int]:
    """Return the meetings worth reading for a story, which the database finds far quicker than Python."""
    found: set[int] = set()
    for model, column, chosen in (
        (Remark, "nameless_text", rule.remarks),
        (Item, "nameless_title", rule.items),
    ):
        wanted = Q(id__in=list(chosen))
        for term in rule.terms:
            wanted |= Q(
                *((f"{column}__icontains", part) for part in fixed_parts(term_key(term))), pk__isnull=False
            )
        rows = model.objects.filter(wanted, meeting__town=rule.story.town_id)
        found.update(rows.order_by().values_list("meeting", flat=True))
    return found


def _note_terms(rule: Rule) -> None:
    """Record which of a story's terms are still in its published words."""
    story = rule.story
    heard = {
        term_key(term) for terms in story.members.values_list("terms", flat=True).distinct() for term in terms
    }
    once_heard = set(map(term_key, [*story.heard_terms, *story.lapsed_terms]))
    story.heard_terms = [term for term in rule.terms if term_key(term) in heard]
    story.lapsed_terms = [term for term in rule.terms if term_key(term) in once_heard - heard]
    story.save(update_fields=["heard_terms", "lapsed_terms"])
