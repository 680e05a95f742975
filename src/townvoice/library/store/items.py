"""Make the rows of a meeting's items, each under the id that it already has."""

from collections.abc import Sequence

from townvoice.library.analysing.preparing import Prepared
from townvoice.library.models import Item, Meeting
from townvoice.library.models.items import stored_words
from townvoice.library.store.ids import kept_ids

PUBLISHED = (
    "nameless_title", "nameless_evidence", "first_turn", "first_offset", "first_word", "last_word", "withheld"
)  # fmt: skip


def item_rows(meeting: Meeting, prepared: Prepared, old: Sequence[Item]) -> list[Item]:
    """Return the rows, not yet saved and with no tallies. `old` are those that the meeting has now."""
    items = prepared.published.items
    ids = kept_ids(f"{meeting.key}-i", items, {row.id: row for row in old})
    rows = []
    for at, (id, published, unmasked) in enumerate(zip(ids, items, prepared.meeting.items, strict=True)):
        found = {name: getattr(published.item, name) for name in (*Item.ANALYSED, *Item.QUOTES)}
        found |= {name: getattr(published, name) for name in PUBLISHED}
        original = {name: getattr(unmasked, name) for name in Item.QUOTES}
        original |= {name: stored_words(getattr(unmasked, name)) for name in Item.WORDS}
        checked = sorted(unmasked.checked)
        rows.append(Item(id=id, meeting=meeting, position=at, original=original, checked=checked, **found))
    return rows
