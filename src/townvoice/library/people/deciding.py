"""An editor's decisions on who is who. Each is logged, shows everywhere at once, and can be undone."""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.utils import timezone

from townvoice.errors import TownVoiceError
from townvoice.library.corrections import checked_name
from townvoice.library.models import PersonDecision, Remark, Town
from townvoice.library.people.listing import Person, find_people
from townvoice.library.store.people import heard_people, register_of, remarks_without_words, update_people
from townvoice.library.store.transactions import writing
from townvoice.people.identity import person_key
from townvoice.words import counted

CHANGED = "These speakers have changed since you opened the page. Look again."


def confirm(town: Town, keys: Sequence[str], name: str, *, author: str = "") -> PersonDecision:
    """Say that these people are one, and how the name is spelt. With one key it only confirms the spelling.

    Later remarks under any of their spellings are theirs too. They keep the key that has most remarks.
    """
    if not (name := checked_name(name)):
        raise TownVoiceError("Give the name as it should be spelt.")
    with writing():
        people = sorted(_current(town, keys), key=lambda person: -len(person.remarks))
        if len(people) == 1 and register_of(town.pk).spelling(people[0].key) == name:
            raise TownVoiceError(f"That spelling of {name} is already confirmed.")
        # Typed names are left out: no analysis changes them, and undoing one must take its remark out again.
        heard = _heard([remark for person in people for remark in person.remarks if not remark.name_is_typed])
        listed = " and ".join(map(str, people))
        summary = f"{listed} are one person, {name}." if len(people) > 1 else f"{listed} is spelt {name}."
        return _record(town, "same", people, name=name, remarks=heard, summary=summary, author=author)


def keep_apart(town: Town, one: str, other: str, *, author: str = "") -> PersonDecision:
    """Say that two people are not the same, so that they are not suggested again."""
    with writing():
        people = _current(town, [one, other])
        if len(people) < 2 or register_of(town.pk).are_apart(one, other):
            raise TownVoiceError(CHANGED)
        summary = f"{people[0]} and {people[1]} are different people."
        return _record(town, "apart", people, summary=summary, author=author)


def part(town: Town, key: str, remark_ids: Collection[str], *, author: str = "") -> PersonDecision:
    """Say that some of a person's remarks are another person's, such as a namesake's."""
    with writing():
        [person] = _current(town, [key])
        parted = [remark for remark in person.remarks if remark.id in remark_ids]
        if len(parted) < len(set(remark_ids)):
            raise TownVoiceError(CHANGED)
        if not 0 < len(parted) < len(person.remarks):
            raise TownVoiceError("Tick the remarks that are someone else's, and leave at least one.")
        people = [person, Person(person_key(secrets.token_hex()), parted)]
        summary = f"Parted {counted(len(parted), 'remark')} from {person}."
        return _record(town, "part", people, remarks=_heard(parted), summary=summary, author=author)


def undo(decision: PersonDecision) -> None:
    """Take back any decision, not only the last. It stays in the log."""
    with writing():
        in_force = PersonDecision.objects.filter(pk=decision.pk, undone_at=None)
        _applying(decision, lambda: in_force.update(undone_at=timezone.now()))
    decision.refresh_from_db()


def _current(town: Town, keys: Sequence[str]) -> list[Person]:
    """Return the people with these keys, or refuse if any of them no longer exists."""
    people = find_people(town, keys)
    if not people or len(people) < len(set(keys)):
        raise TownVoiceError(CHANGED)
    return list(people.values())


def _heard(remarks: Sequence[Remark]) -> dict[str, str]:
    """Return the key that each remark's name gives it, by the remark's id."""
    heard: dict[str, str] = {}
    for meeting_id in {remark.meeting_id for remark in remarks}:
        rows = remarks_without_words(meeting_id)
        heard |= zip((row.id for row in rows), heard_people(rows), strict=True)
    return {remark.id: heard[remark.id] for remark in remarks}


def _record(town: Town, action: str, people: Sequence[Person], **fields: Any) -> PersonDecision:
    decision = PersonDecision(town=town, action=action, people=[person.key for person in people], **fields)
    _applying(decision, decision.save)
    return decision


def _applying(decision: PersonDecision, change_log: Callable[[], object]) -> None:
    """Change the log of decisions, and then update the meetings at which the decision's people spoke."""
    before = register_of(decision.town_id)
    change_log()
    after = register_of(decision.town_id)
    keys = {register.current_key(key) for key in decision.people for register in (before, after)}
    theirs = Remark.everything.filter(meeting__town=decision.town_id, person__in=keys)
    update_people(set(theirs.values_list("meeting_id", flat=True)), after)
