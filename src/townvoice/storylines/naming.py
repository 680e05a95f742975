"""Choose the terms that stand for a group of remarks. The first of them is its name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from townvoice.salience.background import is_procedure
from townvoice.storylines.grouping import Likeness, clusters, forms_of, shared_names
from townvoice.storylines.joining import ENOUGH_WORDS
from townvoice.storylines.terms import phrases_in, term_key
from townvoice.storylines.vocabulary import Phrase
from townvoice.words import VAGUE_WORDS

FEWEST_PEOPLE = 3
MOST_TERMS = 5
NAMES_TRIED = 2  # if none of a group's best phrases is a name, only a turn of speech holds it together
LEAST_SPECIFIC = 0.55
NAME_COVER = 1 / 3  # of a group must use its name
NAME_PRECISION = 0.5  # of the remarks that have the name must be in the group
TERM_PRECISION = 0.8  # and of those that have any further term
TERM_WITH_NAME = 0.5  # of these must have the name too, so that two matters are not joined


def terms_of_groups(likeness: Likeness, phrases: Collection[Phrase]) -> Iterator[list[Phrase]]:
    """Yield the terms of each group of remarks that has a name."""
    in_remark = defaultdict(list)
    for phrase in phrases:
        for at in phrase.uses if phrase.specificity >= LEAST_SPECIFIC else ():
            in_remark[at].append(phrase)
    for name in shared_names(likeness, phrases):
        yield forms_of(name, phrases)[:MOST_TERMS]
    for group in clusters(likeness):
        used = list({phrase.key: phrase for at in sorted(group) for phrase in in_remark[at]}.values())
        if best := _best_name(group, used):
            yield _with_further_terms(forms_of(best, phrases), group, used)[:MOST_TERMS]


def _best_name(group: frozenset[int], used: Sequence[Phrase]) -> Phrase | None:
    """Return the phrase that most of a group's remarks and few others have, and that sounds like a name."""
    scored = []
    for phrase in used:
        inside = len(group & phrase.uses.keys())
        cover, precision = inside / len(group), inside / len(phrase.uses)
        if inside >= FEWEST_PEOPLE and cover >= NAME_COVER and precision >= NAME_PRECISION:
            length = 1 + 0.8 * (len(phrase.words) > 1) + 0.2 * (len(phrase.words) > 2)
            scored.append(
                (cover * precision * length * phrase.wholeness**0.5 * (1 + phrase.name_likeness), phrase)
            )
    best_first = sorted(scored, key=lambda pair: -pair[0])[:NAMES_TRIED]
    return next((phrase for _, phrase in best_first if phrase.can_be_a_name), None)


def _with_further_terms(terms: list[Phrase], group: frozenset[int], used: Sequence[Phrase]) -> list[Phrase]:
    """Add the phrases that are said along with a group's name, bring in the rest of it, and little else."""
    named = set().union(*(term.uses for term in terms))
    fitting = [
        phrase
        for phrase in used
        if len(group & phrase.uses.keys()) >= max(FEWEST_PEOPLE, TERM_PRECISION * len(phrase.uses))
        and len(named & phrase.uses.keys()) >= max(2, TERM_WITH_NAME * len(phrase.uses))
    ]

    def reached(chosen: Sequence[Phrase]) -> int:
        return sum(sum(each.uses[at] * len(each.words) for each in chosen) >= ENOUGH_WORDS for at in group)

    while len(terms) < MOST_TERMS and (left := [each for each in fitting if each not in terms]):
        now = reached(terms)
        best = max(left, key=lambda each: (reached([*terms, each]) - now) * (0.3 + each.name_likeness))
        if reached([*terms, best]) - now < max(1, len(group) / 10):
            break
        terms.append(best)
    return terms


def fuller_name(name: str, titles: Iterable[str]) -> str | None:
    """Return the phrase of an item's title that a one-word name ends, as "filing" does "eviction filing"."""
    key = term_key(name)
    phrases = [
        use.spelling
        for title in titles
        for use in phrases_in(title)
        if " " not in key and use.key.endswith(f" {key}") and _describes(use.key.split()[:-1])
    ]
    return max(phrases, key=len, default=None)


def _describes(words: Sequence[str]) -> bool:
    """Whether these stems of a title could say which one is meant, and not what is to be done with it."""
    return len(words) <= 2 and not any(
        word in VAGUE_WORDS or is_procedure(word) or word.endswith(("ing", "ed")) for word in words
    )
