"""Who is taken for one person before an editor has said anything."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

NO_PART_OF_A_NAME = frozenset({"mr", "mrs", "ms", "miss", "dr", "rev", "jr", "sr", "ii", "iii"})
MOST_RETURNS = 3  # remarks under one speaker's label; with more, the label is probably the microphone's


def name_parts(name: str | None) -> list[str]:
    """Return a name's words in lower case, without titles, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", (name or "").casefold())
    parts = ("".join(filter(str.isalnum, part)) for part in re.split(r"[\s,.]+", letters))
    return [part for part in parts if part and part not in NO_PART_OF_A_NAME]


def person_key(what: str) -> str:
    """Return a short, lasting key for the person whom this string identifies."""
    return hashlib.blake2b(what.encode(errors="replace"), digest_size=6).hexdigest()


def people_in(remarks: Sequence[tuple[str, str | None, str | None]]) -> list[str]:
    """Return a person's key for each of one meeting's remarks, given as (id, name, speaker's label).

    The same first and last name give the same key in every meeting. A first name alone shows nothing. Someone
    who comes back under the same label is one person, unless that label is heard with different names.
    """
    names = [name_parts(name) for _, name, _ in remarks]
    keys = [
        person_key(f"{name[0]} {name[-1]}" if len(name) > 1 else f"#{id}")
        for name, (id, _, _) in zip(names, remarks, strict=True)
    ]
    by_label = defaultdict(list)
    for at, (_, _, label) in enumerate(remarks):
        if label:
            by_label[label].append(at)
    for own in by_label.values():
        first_names = {names[at][0] for at in own if names[at]}
        full_names = {keys[at] for at in own if len(names[at]) > 1}
        if len(own) <= MOST_RETURNS and len(first_names) <= 1 and len(full_names) <= 1:
            shared = next(iter(full_names), keys[own[0]])
            for at in own:
                keys[at] = shared
    return keys
