"""Groups of remarks that may be about one matter: those in like words, and those that use one name."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from townvoice.storylines.terms import are_forms_of_one_name
from townvoice.storylines.vocabulary import Phrase

CUTS = (0.05, 0.07, 0.1, 0.14, 0.2)  # mean cosines at which two groups become one: matters are wide or narrow
MOST_USUAL = 0.07
NAME_LIKENESS = 0.6
NAME_REPETITION = 0.25
FEWEST_NAMING = 4  # remarks, for a name to make a group by itself
NAME_COHESION = 1.3  # its remarks must be this much more alike than any two of the town's

Likeness = NDArray[np.float32]


def likeness_of(count: int, phrases: Collection[Phrase]) -> Likeness:
    """Return the cosine of each pair of the `count` remarks, over TF-IDF of their words and word pairs."""
    from scipy.sparse import csr_array

    remarks, columns, values = [], [], []
    for column, phrase in enumerate(phrases):
        rarity = 1 + math.log((1 + count) / (1 + len(phrase.uses)))
        for at, uses in phrase.uses.items() if len(phrase.words) <= 2 else ():
            remarks.append(at)
            columns.append(column)
            values.append((1 + math.log(uses)) * rarity)
    weights = csr_array((values, (remarks, columns)), shape=(count, len(phrases)), dtype=np.float32)
    products = np.asarray((weights @ weights.T).toarray())
    lengths = np.sqrt(products.diagonal()).clip(min=1)  # a remark with no phrase is like no other
    return np.asarray(products / np.outer(lengths, lengths), np.float32)


def clusters(likeness: Likeness) -> list[frozenset[int]]:
    """Return the groups of remarks that are in like words. A wide group holds narrower ones."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    tree = linkage(squareform(1 - likeness, checks=False).clip(0), "average")
    groups = defaultdict(set)
    for cut in CUTS:
        for at, label in enumerate(fcluster(tree, 1 - cut, "distance")):
            groups[cut, label].add(at)
    return list(dict.fromkeys(map(frozenset, groups.values())))


def shared_names(likeness: Likeness, phrases: Collection[Phrase]) -> Iterator[Phrase]:
    """Yield each name whose remarks, in all its forms, are more alike than chance would have them.

    A wide matter, such as a master plan, is one though its speakers dwell on different parts of it.
    """
    usual = usual_cohesion(likeness)
    for phrase in phrases:
        is_a_name = phrase.name_likeness >= NAME_LIKENESS and phrase.repetition >= NAME_REPETITION
        if is_a_name and phrase.can_be_a_name and len(phrase.words) > 1 and len(phrase.uses) >= FEWEST_NAMING:
            group = set().union(*(form.uses for form in forms_of(phrase, phrases)))
            if cohesion(likeness, group) >= NAME_COHESION * usual:
                yield phrase


def forms_of(name: Phrase, phrases: Collection[Phrase]) -> list[Phrase]:
    """Return a name, and then the longer and shorter forms of it that people use."""
    ending, words = f" {name.words[-1]}", name.words
    others = (other for other in phrases if other.key.endswith(ending) and other is not name)
    return [name, *(other for other in others if are_forms_of_one_name(words, other.words))]


def usual_cohesion(likeness: Likeness) -> float:
    """Return how alike two of the town's remarks are on average, capped so that one big matter stands out."""
    return min(cohesion(likeness, range(len(likeness))), MOST_USUAL)


def cohesion(likeness: Likeness, group: Collection[int]) -> float:
    """Return the mean likeness of two different remarks of a group."""
    own = likeness[np.ix_(list(group), list(group))]
    return float(own.sum() - own.trace()) / max(1, len(group) * (len(group) - 1))
