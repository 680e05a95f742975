"""Towns, however their names are typed."""

from django.db import models
from django.utils.text import slugify

from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Town


def town_slug(name: str) -> str:
    return slugify(name.replace(",", " "), allow_unicode=True)


def checked_slug(name: str) -> str:
    if not (slug := town_slug(name)):
        raise TownVoiceError('The town has no name. Give it with --town, such as --town "Lansing, MI".')
    return slug


def ensure_town(name: str, place_code: str = "", *, recode: bool = False) -> Town:
    """Return the town of that name in any letter case, made if it is new.

    Another place code than the stored one means another town, and is refused unless `recode` is set.
    """
    slug = checked_slug(name)
    town, _ = Town.objects.get_or_create(slug=slug, defaults={"name": " ".join(name.split())})
    if not recode:
        check_same_place(town.name, town.place_code, place_code)
    if place_code and (recode or not town.place_code):
        town.place_code = place_code
        town.save()
    return town


def full_name(name: str, place_code: str = "") -> str:
    """Return `Lansing, MI` for `Lansing`, if that is the library's only Lansing, and else the name."""
    towns = matching_towns(name)
    if len(towns) > 1:
        raise TownVoiceError(f"{name} may be {' or '.join(map(str, towns))}. Give the town with its state.")
    for town in towns:
        if not (place_code and town.place_code) or same_place_code(place_code, town.place_code):
            return town.name
    return name


def same_place_code(one: str, other: str) -> bool:
    """Compare two codes, of which a spreadsheet may have dropped the leading zeros."""
    return bool(one and other) and one.lstrip("0").casefold() == other.lstrip("0").casefold()


def check_same_place(name: str, known_code: str, place_code: str) -> None:
    """Refuse to put two places with different codes under one name."""
    if known_code and place_code and not same_place_code(known_code, place_code):
        raise TownVoiceError(
            f"{name} has the place code {known_code}, so {place_code} is another town of that name. Add the "
            f'state to its name, as in "Springfield, MA". If {known_code} is a mistake, correct it with '
            f"`townvoice edit ID --place-code {place_code}`."
        )


class TownNames:
    """The library's towns and their place codes, with those met so far in one run of `add`."""

    def __init__(self) -> None:
        self._towns = {town.slug: (town.name, town.place_code) for town in Town.objects.all()}

    def settle(self, name: str, place_code: str, identity: str) -> str:
        """Return the name to store a meeting under, or refuse a namesake with another place code.

        `Lansing` means a stored `Lansing, MI`. The reverse holds only if they have the same place code, or if
        the file (`identity`) that comes with the full name is already stored under the short one.
        """
        short_name, _, state = name.partition(",")
        short = town_slug(short_name)
        if state and Meeting.objects.filter(town__slug=short, external_id=identity).exists():
            name = self._towns.get(short, (short_name, ""))[0]
        for known, code in self._towns.values():
            if same_place_code(code, place_code) and town_slug(known.partition(",")[0]) == short:
                name = known
        if town_slug(name) not in self._towns:
            name = full_name(name, place_code)
        known, code = self._towns.get(town_slug(name), (name, ""))
        check_same_place(known, code, place_code)
        self._towns[town_slug(name)] = known, code or place_code
        return name


def pass_on_decisions(old: Town, new: Town) -> None:
    """Move to a town's new name whatever any app would lose with the old one, such as editors' stories."""
    for link in Town._meta.related_objects:
        if link.one_to_many and link.on_delete is models.CASCADE:
            link.field.model._base_manager.filter(**{link.field.name: old}).update(**{link.field.name: new})


def forget_empty_towns() -> None:
    Town.objects.filter(meetings=None, sources=None).delete()


def matching_towns(name: str) -> list[Town]:
    """Return the town with this name or slug. Failing that, `Lansing` finds every `Lansing, …`."""
    slug, towns = town_slug(name), list(Town.objects.all())
    exact = [town for town in towns if town.slug == slug]
    return exact or [town for town in towns if town_slug(town.name.partition(",")[0]) == slug]
