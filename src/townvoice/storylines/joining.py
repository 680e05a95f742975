"""Which remarks and items belong to a story. The same rule serves a proposal and a new meeting."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from townvoice.storylines.terms import fixed_parts, searchable, term_key

ENOUGH_WORDS = 2  # of a story's terms: a phrase said once, or single words said twice
ITEM_SHARE = 0.5  # of an item's remarks must have the terms for the whole item to join
FEWEST_ON_ITEM = 3  # or two mentions in passing would give a story another matter's decision


@dataclass(frozen=True)
class Said:
    """A remark's published words, with its speaker's name masked, or an item's title."""

    id: str
    text: str
    item: str | None = None  # the id of the item that a remark is about
    person: Hashable = None  # who made a remark, if that is known
    meeting: Hashable = None

    def uses(self, key: str) -> int:
        """Return how often it has the term with this key."""
        might = all(part in self._lower_case for part in fixed_parts(key))
        return self._searchable.count(f" {key} ") if might else 0

    @cached_property
    def _lower_case(self) -> str:
        return self.text.casefold()

    @cached_property
    def _searchable(self) -> str:
        return searchable(self.text)


@dataclass(frozen=True, slots=True)
class Members:
    """A story's remarks and items by their ids, each with the terms that it has, which may be none."""

    remarks: dict[str, list[str]] = field(default_factory=dict)
    items: dict[str, list[str]] = field(default_factory=dict)


def members_of(
    terms: Sequence[str],
    remarks: Sequence[Said],
    items: Sequence[Said] = (),
    *,
    chosen_remarks: Mapping[str, bool] = {},
    chosen_items: Mapping[str, bool] = {},
) -> Members:
    """Return what belongs to the story with these terms, from one meeting or many.

    A remark belongs if it has the terms, or is about an item that belongs. An item belongs if its title has a
    term, or if enough of its remarks do. `chosen_remarks` and `chosen_items` say, by id, what editors have
    put in or taken out, and outrank all that.
    """
    keys = {term: term_key(term) for term in terms}

    def terms_in(said: Said) -> list[str]:
        return [term for term, key in keys.items() if said.uses(key)]

    def has_terms(remark: Said) -> bool:
        words = sum(remark.uses(key) * len(key.split()) for key in keys.values())
        return words >= ENOUGH_WORDS

    by_terms = {remark.id: chosen_remarks.get(remark.id, has_terms(remark)) for remark in remarks}
    votes = defaultdict(list)
    for remark in remarks:
        votes[remark.item].append(by_terms[remark.id])

    def is_about_it(item: Said) -> bool:
        return bool(terms_in(item)) or sum(votes[item.id]) >= max(
            FEWEST_ON_ITEM, ITEM_SHARE * len(votes[item.id])
        )

    own_items = {item.id: terms_in(item) for item in items if chosen_items.get(item.id, is_about_it(item))}
    own_remarks = {
        remark.id: terms_in(remark)
        for remark in remarks
        if chosen_remarks.get(remark.id, by_terms[remark.id] or remark.item in own_items)
    }
    return Members(own_remarks, own_items)
