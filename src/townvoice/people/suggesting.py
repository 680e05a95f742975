"""Suggest which of a town's speakers are one person. Only an editor makes them so."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, product

from jellyfish import jaro_winkler_similarity, levenshtein_distance, metaphone, soundex

from townvoice.people.identity import name_parts
from townvoice.people.selves import self_description

SOUNDS_THE_SAME = 0.95  # the likeness of two words with one phonetic spelling
ALIKE = 0.8  # two words that are probably one name, misheard
ALIKE_BY_HALF = 0.7  # enough for one half of a name, if the other half is the very same
NOT_UNLIKE = 0.65
COMMON_SHARE = 0.03  # a word that more of a town's people say of themselves, such as "parent", shows nothing
FEWEST_SHARED_WORDS = 2
LARGEST_BLOCK = 150  # people whose names begin alike; a larger group is met again under its other name


@dataclass(frozen=True, slots=True)
class Appearance:
    """One remark, as matching needs it."""

    person: str  # a key from `people_in`, or from a `Register`
    name: str | None
    text: str
    occasion: Hashable  # such as one item of one meeting, at which nobody is called twice


@dataclass(frozen=True, slots=True)
class Suggestion:
    one: str
    other: str
    strength: float  # only to put suggestions in order
    reason: str


@dataclass(slots=True)
class _Speaker:
    names: set[tuple[str, ...]] = field(default_factory=set)
    described_as: dict[str, str] = field(default_factory=dict)
    occasions: set[Hashable] = field(default_factory=set)


def suggest(appearances: Iterable[Appearance]) -> list[Suggestion]:
    """Return the pairs of a town's people who are probably one, the likeliest first."""
    speakers: dict[str, _Speaker] = defaultdict(_Speaker)
    for each in appearances:
        if name := tuple(name_parts(each.name)):
            speaker = speakers[each.person]
            speaker.names.add(name)
            speaker.described_as |= self_description(each.text)
            speaker.occasions.add(each.occasion)
    said_by = Counter(word for speaker in speakers.values() for word in speaker.described_as)
    common = {word for word, count in said_by.items() if count > max(3, COMMON_SHARE * len(speakers))}
    found = []
    for one, other in sorted(set(_candidates(speakers))):
        if judged := _judge(speakers[one], speakers[other], common):
            found.append(Suggestion(one, other, *judged))
    return sorted(found, key=lambda suggestion: -suggestion.strength)


def _candidates(speakers: dict[str, _Speaker]) -> Iterator[tuple[str, str]]:
    """Yield the pairs who have some part of a name that sounds alike, so that not all pairs are compared."""
    blocks: dict[str, set[str]] = defaultdict(set)
    for person, speaker in speakers.items():
        for name in speaker.names:
            for block in (*map(_sound, name), *map(soundex, name), soundex(name[0]) + soundex(name[-1])):
                blocks[block].add(person)
    for people in blocks.values():
        if len(people) <= LARGEST_BLOCK:
            yield from combinations(sorted(people), 2)


def _judge(one: _Speaker, other: _Speaker, common: set[str]) -> tuple[float, str] | None:
    """Return the strength of a match and its reason, or None if these two are probably not one person."""
    first, last = max((_name_likeness(*names) for names in product(one.names, other.names)), key=sorted)
    weaker, stronger = sorted((first, last))
    if stronger < ALIKE:
        return None
    shared = [word for key, word in one.described_as.items() if key in other.described_as.keys() - common]
    description = f"both describe themselves with “{'”, “'.join(shared[:4])}”"
    # Two who speak one after the other are more often a family than one person.
    is_same_occasion = not one.occasions.isdisjoint(other.occasions)
    least = SOUNDS_THE_SAME if is_same_occasion else ALIKE_BY_HALF if stronger == 1 else ALIKE
    if weaker >= least:
        reason = "The names sound the same" if weaker >= SOUNDS_THE_SAME else "The names are alike"
        return weaker + 0.05 * len(shared), f"{reason}, and {description}." if shared else f"{reason}."
    needed = 1 if weaker >= NOT_UNLIKE else FEWEST_SHARED_WORDS
    # A household shares its surname and its street, so a surname alone is never enough.
    has_first_name = first >= SOUNDS_THE_SAME or (last >= SOUNDS_THE_SAME and first >= NOT_UNLIKE)
    if not is_same_occasion and has_first_name and len(shared) >= needed:
        return NOT_UNLIKE + 0.05 * len(shared), f"Part of the name is the same, and {description}."
    return None


def _name_likeness(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[float, float]:
    """Return how alike the first names and the surnames are."""
    if len(one) == 1 or len(other) == 1:
        return _word_likeness(one[0], other[0]), 0
    if (
        _sound("".join(one)) == _sound("".join(other))
        and _word_likeness("".join(one), "".join(other)) > ALIKE
    ):
        return SOUNDS_THE_SAME, SOUNDS_THE_SAME  # the same sounds, parted into words differently
    first = _word_likeness(one[0], other[0])
    surnames = ({*name[1:], "".join(name[1:])} for name in (one, other))
    last = max(_word_likeness(*words) for words in product(*surnames))
    return first, last


def _word_likeness(one: str, other: str) -> float:
    """Return 1 for the same word, and less the more that two differ in their letters and in their sounds."""
    if one == other:
        return 1 if len(one) > 1 else NOT_UNLIKE
    letters, sounds = jaro_winkler_similarity(one, other), (_sound(one), _sound(other))
    if sounds[0] == sounds[1] and letters >= NOT_UNLIKE:
        return SOUNDS_THE_SAME
    likeness = (letters + 1 - levenshtein_distance(*sounds) / max(map(len, sounds))) / 2
    is_cut_short = min(len(one), len(other)) > 1 and (one.startswith(other) or other.startswith(one))
    return max(likeness, ALIKE * is_cut_short)


@lru_cache(maxsize=100_000)
def _sound(word: str) -> str:
    """Return a word's phonetic spelling, or the word itself if it is not in Latin letters."""
    return metaphone(word) or word
