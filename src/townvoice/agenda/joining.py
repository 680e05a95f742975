"""Joins the parts of one matter: its presentation, hearing and debate can each sound like a new item."""

from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda.numerals import item_number
from townvoice.agenda.subjects import Rarity, likeness, terms, terms_by_passage
from townvoice.agenda.talk import Talk
from townvoice.agenda.votes import votes_in
from townvoice.meeting import Item

SAME_MATTER = 0.2  # how alike the subjects of two neighbours must be
SHORTEST = 150  # words; less shows no subject


def joined(talk: Talk, items: Sequence[Item]) -> list[Item]:
    """Return the items, with each that only carries on the one before it made part of that."""
    rarity = Rarity(terms_by_passage(talk.plain))

    def carries_on(earlier: Item, item: Item) -> bool:
        if earlier.type == item.type in ("procedure", "comment"):
            return True
        if earlier.type == item.type == "consent":
            return not _is_settled(talk, earlier)
        if earlier.type != "business" or item.type in ("consent", "procedure"):
            return False
        if min(len(earlier.words), len(item.words)) < SHORTEST or _is_settled(talk, earlier):
            return False
        if item_number(talk, item.words) not in (None, item_number(talk, earlier.words)):
            return False
        subjects = (
            rarity.subject(terms(talk.plain[each.words.start : each.words.stop])) for each in (earlier, item)
        )
        return likeness(*subjects) >= SAME_MATTER

    found = list(items[:1])
    for item in items[1:]:
        if carries_on(found[-1], item):
            found[-1] = replace(found[-1], words=range(found[-1].words.start, item.words.stop), end=item.end)
        else:
            found.append(item)
    return found


def _is_settled(talk: Talk, item: Item) -> bool:
    """Whether an item ends in a vote or ruling on anything but procedure."""
    return any(
        (vote.is_over or "put_off" in vote.cues)
        and not (vote.motions and vote.motions[-1].purpose in ("hearing", "formality", "amend"))
        for vote in votes_in(talk, item.words[-SHORTEST:])
    )
