"""Count the people on each side of a meeting's items."""

from collections.abc import Sequence
from dataclasses import asdict

from townvoice.agenda.tallies import tally_of
from townvoice.library.models import Item, Remark


def set_tallies(items: Sequence[Item], remarks: Sequence[Remark]) -> None:
    """Fill in each item's tally from the meeting's remarks, without saving. A withheld one does not count."""
    for item in items:
        own = [remark for remark in remarks if remark.item_id == item.id and not remark.withheld]
        for side, people in asdict(tally_of((remark.person, remark.stance) for remark in own)).items():
            setattr(item, side, people)
        item.tally_verified = bool(own) and all(remark.stance_verified for remark in own)
