"""Give each remark its person, and the confirmed spelling of that person's name."""

from collections.abc import Collection, Sequence

from django.db.models import F

from townvoice.library.models import Item, Meeting, PersonDecision, Remark
from townvoice.library.store.tallies import set_tallies
from townvoice.people import Register, people_in

TALLY = ("in_favour", "against", "mixed", "unclear")


def register_of(town_id: int) -> Register:
    """Return the register of who is who in a town, from its editors' decisions."""
    in_force = PersonDecision.objects.filter(town=town_id, undone_at=None).defer("summary")
    return Register(entry.as_plain() for entry in in_force)


def heard_people(remarks: Sequence[Remark]) -> list[str]:
    """Return who made each of one meeting's remarks, going only by its name and its speaker's label."""
    return people_in([(remark.id, remark.original_name, remark.speaker) for remark in remarks])


def set_people(remarks: Sequence[Remark], register: Register) -> None:
    """Fill in the person and the published name of all of one meeting's remarks, without saving."""
    for remark, heard in zip(remarks, heard_people(remarks), strict=True):
        remark.person = register.person_of(remark.id, heard, name_is_typed=remark.name_is_typed)
        if remark.name:  # a name that is hidden, or was never given, stays so
            remark.name = register.spelling(remark.person) or remark.original_name


def remarks_without_words(meeting_id: int) -> list[Remark]:
    return list(Remark.everything.filter(meeting=meeting_id).defer("text", "nameless_text"))


def update_people(meeting_ids: Collection[int], register: Register) -> None:
    """Update the people, names and tallies of stored meetings from a register. Call it inside `writing()`."""
    for meeting_id in meeting_ids:
        remarks = remarks_without_words(meeting_id)
        before = [(remark.person, remark.name) for remark in remarks]
        set_people(remarks, register)
        if changed := [
            now for now, was in zip(remarks, before, strict=True) if (now.person, now.name) != was
        ]:
            Remark.everything.bulk_update(changed, ["person", "name"])
            items = list(Item.everything.filter(id__in={remark.item_id for remark in changed}))
            set_tallies(items, remarks)
            Item.everything.bulk_update(items, TALLY)
            Meeting.objects.filter(pk=meeting_id).update(revision=F("revision") + 1)
