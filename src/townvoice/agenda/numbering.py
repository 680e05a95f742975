"""Which of the numbers that are said as an item opens is the item's own, if any is."""

from collections.abc import Sequence
from dataclasses import replace
from math import log1p, nan

from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.numerals import WORDINGS, follows, item_number, number_key, numbers_said
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item

OPENING = 60  # words of an item in which its number is looked for
LEAST_CHANCE = 0.55


def number_features(talk: Talk, items: Sequence[Item]) -> list[dict[str, Features]]:
    """Describe, for each item with its title, the numbers that may be its own."""
    heard = [number_key(item_number(talk, item.words) or "") for item in items]
    described = []
    for at, item in enumerate(items):
        opening = talk.official(item.words[:OPENING] if item.type != "procedure" else range(0))
        said = sorted(
            (words.start, wording, number, words)
            for wording, pattern in enumerate(WORDINGS)
            for number, words in numbers_said(opening, pattern)
        )
        keys = [number_key(number) for _, _, number, _ in said]
        loudness = [talk.highest("item_number", words) for *_, words in said]
        earlier, later = heard[max(at - 3, 0) : at], heard[at + 1 : at + 4]
        own: dict[str, Features] = {}
        for place, ((first, wording, number, words), key) in enumerate(zip(said, keys, strict=True)):
            rivals = [odds for odds, other in zip(loudness, keys, strict=True) if other != key]
            title = item.title_words.start if item.title_words else nan
            features: Features = {
                "wording": wording,
                "place": first - item.words.start,
                "sounds on": max(odds for odds, other in zip(loudness, keys, strict=True) if other == key),
                "lead in sound": loudness[place] - max(rivals, default=-9),
                "times said": keys.count(key),
                "others before": len(set(keys[:place]) - {key}),
                "others after": len(set(keys[place:]) - {key}),
                "heading of a later one": any(other.startswith(f"{key} ") for other in keys[place:]),
                "words to title": title - words.stop,
                "others before title": sum(first < other < title for other, *_ in said),
                "follows an earlier item's": any(follows(key, other) for other in earlier),
                "leads to a later item's": any(follows(other, key) for other in later),
                "the last item's too": key in earlier[-1:],
                "parts": len(key.split()),
                "characters": len(number),
                "item start": talk.highest("item_start", item.words[:8]),
                "item length": log1p(len(item.words)),
                "business": item.type == "business",
            }
            own.setdefault(number, features)
        described.append(own)
    return described


def numbered(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items with their numbers. A doubtful number is left out."""
    described = number_features(talk, items)
    chances = iter(model.judges["number"].chances([row for own in described for row in own.values()]))
    best = (max(((next(chances), number) for number in own), default=(0, None)) for own in described)
    numbers = [number if chance >= LEAST_CHANCE else None for chance, number in best]
    # A comment period's opening often points to another item: "for the rent ordinance, wait for item 5".
    taken = {number for item, number in zip(items, numbers, strict=True) if item.type != "comment"}
    return [
        replace(item, number=None if item.type == "comment" and number in taken else number)
        for item, number in zip(items, numbers, strict=True)
    ]
