"""Store a town's suggestions of who is the same person. A job makes them, since it reads every remark."""

from dataclasses import asdict, dataclass

from django.db.models import Count, Sum
from django.db.models.functions import Substr

from townvoice.library.models import PersonSuggestions, Town
from townvoice.library.people.listing import Person, find_people, remarks_in
from townvoice.library.store.people import register_of
from townvoice.library.store.transactions import writing
from townvoice.people.selves import OPENING_CHARACTERS

SHOWN = 12


@dataclass(frozen=True, slots=True)
class Pair:
    """Two people who may be the same, and why."""

    one: Person  # whoever has more remarks
    other: Person
    reason: str


def suggest_people(town_id: int) -> None:
    """Look through a town's published remarks, and store the pairs of people who are probably one."""
    from townvoice.people.suggesting import Appearance, suggest

    if not (town := Town.objects.filter(pk=town_id).first()):
        return
    stamp = _stamp(town)
    rows = remarks_in(town).exclude(name=None).annotate(opening=Substr("text", 1, OPENING_CHARACTERS + 200))
    found = suggest(
        Appearance(person, heard, opening, (meeting, item))
        for person, heard, opening, meeting, item in rows.values_list(
            "person", "original_name", "opening", "meeting", "spoken_in"
        )
    )
    with writing():
        pairs = list(map(asdict, found))
        PersonSuggestions.objects.update_or_create(town=town, defaults={"stamp": stamp, "pairs": pairs})


def are_out_of_date(town: Town) -> bool:
    return not PersonSuggestions.objects.filter(town=town, stamp=_stamp(town)).exists()


def suggested_pairs(town: Town) -> tuple[list[Pair], int]:
    """Return the likeliest of the stored suggestions that no editor has answered, and how many are left."""
    stored = PersonSuggestions.objects.filter(town=town).values_list("pairs", flat=True).first() or []
    register = register_of(town.pk)
    reasons: dict[frozenset[str], str] = {}
    for pair in stored:
        keys = frozenset(map(register.current_key, (pair["one"], pair["other"])))
        if len(keys) == 2 and not register.are_apart(*keys):
            reasons.setdefault(keys, pair["reason"])
    first = list(reasons)[:SHOWN]
    people = find_people(town, set().union(*first))
    pairs = []
    for keys in first:
        if keys <= people.keys():
            one, other = sorted(
                (people[key] for key in keys), key=lambda each: (-len(each.remarks), each.key)
            )
            pairs.append(Pair(one, other, reasons[keys]))
    return pairs, len(reasons) - len(first) + len(pairs)


def _stamp(town: Town) -> str:
    """Return a string that changes whenever one of the town's meetings is added, changed or removed."""
    return str(town.meetings.aggregate(Count("id"), Sum("id"), Sum("revision")))
