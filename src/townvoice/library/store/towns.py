"""Towns, however their names are typed."""

from django.utils.text import slugify

from townvoice.errors import TownVoiceError
from townvoice.library.models import Town


def town_slug(name: str) -> str:
    return slugify(name.replace(",", " "), allow_unicode=True)


def checked_slug(name: str) -> str:
    if not (slug := town_slug(name)):
        raise TownVoiceError('The town has no name. Give it with --town, such as --town "Lansing, MI".')
    return slug


def ensure_town(name: str, place_code: str = "") -> Town:
    """The town of that name in any letter case, made if it is new."""
    slug = checked_slug(name)
    town, _ = Town.objects.get_or_create(slug=slug, defaults={"name": " ".join(name.split())})
    if place_code and town.place_code != place_code:
        town.place_code = place_code
        town.save()
    return town


def matching_towns(name: str) -> list[Town]:
    """By name or slug; else `Lansing` finds `Lansing, MI`."""
    slug, towns = town_slug(name), list(Town.objects.all())
    exact = [town for town in towns if town.slug == slug]
    return exact or [town for town in towns if town_slug(town.name.partition(",")[0]) == slug]
