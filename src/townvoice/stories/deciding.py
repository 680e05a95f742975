"""What an editor does to stories. Each change shows at once, and each can be reversed."""

from collections.abc import Iterable

from django.db.models import F

from townvoice.errors import TownVoiceError
from townvoice.library.models import Item, Remark, Town
from townvoice.library.store.transactions import writing
from townvoice.stories.joining import join_meeting, join_stories
from townvoice.stories.models import Choice, Status, Story
from townvoice.storylines.terms import term_key
from townvoice.words import EMPTY_WORDS

LONGEST_NAME = 120  # characters, of a term too
MOST_TERMS = 30


def start(town: Town, name: str, terms: Iterable[str] = ()) -> Story:
    """Publish a story that was not proposed. With no terms, its name is its one term."""
    name = _checked_name(name)
    with writing():
        _refuse_namesake(town, name)
        story = town.stories.create(
            name=name, terms=_checked_terms([*terms] or [name]), status=Status.KEPT, revision=1
        )
        join_stories(town.pk, [story.pk])
    story.refresh_from_db()
    return story


def describe(story: Story, name: str, terms: Iterable[str]) -> None:
    """Give a story its name and terms. It is refused if someone has changed the story since it was read."""
    name, terms, seen = _checked_name(name), _checked_terms(terms), story.revision
    with writing():
        _touch(story)
        if story.revision != seen + 1:
            raise TownVoiceError("Someone has changed this story since you opened it. Look again.")
        if story.status == Status.KEPT:
            _refuse_namesake(story.town, name, story)
        terms_differ, story.name, story.terms = terms != story.terms, name, terms
        story.save()
        if terms_differ:
            join_stories(story.town_id, [story.pk])
    story.refresh_from_db()


def keep(story: Story) -> None:
    """Publish a proposed or dismissed story."""
    with writing():
        _touch(story)
        _refuse_namesake(story.town, story.name, story)
        story.status = Status.KEPT
        story.save()


def dismiss(story: Story) -> None:
    """Unpublish a story, or turn a proposal down. It is not proposed again, and can still be kept."""
    with writing():
        _touch(story)
        story.status = Status.DISMISSED
        story.save()


def merge(story: Story, into: Story) -> None:
    """Make one story a part of another, whose name stays. If either was published, the whole is."""
    if story.pk == into.pk or story.town_id != into.town_id:
        raise TownVoiceError("Choose another story of the same town.")
    with writing():
        _touch(story)
        _touch(into)
        if story.status == Status.KEPT:
            into.status = Status.KEPT
        into.lapsed_terms += story.lapsed_terms
        story.merged_into = into
        into.save()
        story.save()
        join_stories(story.town_id, [story.pk, into.pk])
    into.refresh_from_db()


def unmerge(story: Story) -> None:
    """Make a merged story its own again, as it was."""
    with writing():
        story.refresh_from_db()
        former = whole_of(story)
        story.merged_into = None
        story.save()
        join_stories(story.town_id, [story.pk, former.pk])
    story.refresh_from_db()


def choose(story: Story, chosen: Remark | Item, belongs: bool | None) -> None:
    """Put a remark or an item in a story, or take it out. With None, the terms decide again."""
    if chosen.meeting.town_id != story.town_id:
        raise TownVoiceError(f"{story} is a story of {story.town}, and that is from another town.")
    which = {"story": story, "kind": "item" if isinstance(chosen, Item) else "remark", "chosen_id": chosen.id}
    with writing():
        _touch(story)
        Choice.objects.filter(**which).delete()
        if belongs is not None:
            Choice.objects.create(**which, belongs=belongs)
        join_meeting(chosen.meeting)
    story.refresh_from_db()


def whole_of(story: Story) -> Story:
    """Return the story that this one has been merged into, or else itself."""
    return whole_of(story.merged_into) if story.merged_into else story


def _touch(story: Story) -> None:
    """Count a change to a story, and read it afresh."""
    if not Story.objects.filter(pk=story.pk, merged_into=None).update(revision=F("revision") + 1):
        raise TownVoiceError("That story has just been merged into another, or is no longer proposed.")
    story.refresh_from_db()


def _refuse_namesake(town: Town, name: str, story: Story | None = None) -> None:
    published = town.stories.filter(status=Status.KEPT, merged_into=None)
    if any(other != story and other.name.casefold() == name.casefold() for other in published):
        raise TownVoiceError(f"{town} already has a story called “{name}”. Merge the two, or rename one.")


def _checked_name(name: str) -> str:
    if not 0 < len(name := " ".join(name.replace("\0", " ").split())) <= LONGEST_NAME:
        raise TownVoiceError(f"A story's name, and each of its terms, has 1 to {LONGEST_NAME} characters.")
    return name


def _checked_terms(terms: Iterable[str]) -> list[str]:
    """Return the terms tidied, each once."""
    tidy: dict[str, str] = {}
    for term in (_checked_name(term.strip().strip('"“”')) for term in terms if term.strip()):
        if EMPTY_WORDS.issuperset(term_key(term).split()) or "[" in term:
            raise TownVoiceError(
                f"“{term}” could be said about anything. Use the words that name this matter."
            )
        tidy.setdefault(term_key(term), term)
    if len(tidy) > MOST_TERMS:
        raise TownVoiceError(f"A story has at most {MOST_TERMS} terms.")
    return list(tidy.values())
