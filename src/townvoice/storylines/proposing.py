"""Propose a town's stories from its remarks and items."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from townvoice.storylines.grouping import cohesion, likeness_of, usual_cohesion
from townvoice.storylines.joining import Members, Said, members_of
from townvoice.storylines.naming import FEWEST_PEOPLE, fuller_name, terms_of_groups
from townvoice.storylines.terms import capitalised
from townvoice.storylines.vocabulary import shared_phrases

MOST_REMARKS = 3_000  # the last that are given; comparing every pair of these takes a few seconds
MOST_STORIES = 30
LEAST_EVIDENCE = 0.1  # how much more alike than usual its remarks are, times the root of their number
LEAST_IN_PASSING = 0.3  # the same, if its name is one that each speaker only says in passing
DWELT_ON = 0.2  # the name likeness above which it is not
PART_OF = 0.5  # a proposal with more than this share of its remarks in other stories is only a part of those


@dataclass(frozen=True, slots=True)
class Proposal:
    """A possible story: its terms, its members, and how many people and meetings it has."""

    terms: tuple[str, ...]  # the first is its name
    members: Members
    people: int
    meetings: int

    @property
    def name(self) -> str:
        return capitalised(self.terms[0])


def propose(
    remarks: Sequence[Said],
    items: Sequence[Said] = (),
    *,
    town: str = "",
    known: Collection[str] = (),
    dismissed: Sequence[set[str]] = (),
) -> list[Proposal]:
    """Return the stories in one town's remarks, which are given oldest first. The most spoken of comes first.

    `known` has the ids of the remarks in stories that editors have kept: no part of those is proposed.
    `dismissed` has the same for each story that they turned down: only a part of that may come again.
    """
    candidates = sorted(_candidates(remarks[-MOST_REMARKS:], items, town), key=lambda scored: -scored[0])
    taken = set(known)
    proposals: list[Proposal] = []
    for _, proposal in candidates:
        own = set(proposal.members.remarks)
        was_dismissed = any(len(own & other) > PART_OF * len(own | other) for other in dismissed)
        if not was_dismissed and not _is_part_of(proposal, taken):
            proposals = [*(each for each in proposals if not _is_part_of(each, own)), proposal]
            taken |= own
    return sorted(proposals[:MOST_STORIES], key=lambda proposal: -proposal.people)


def _candidates(
    remarks: Sequence[Said], items: Sequence[Said], town: str
) -> Iterator[tuple[float, Proposal]]:
    """Yield possible stories, which overlap. One scores by its people, their likeness and its name."""
    phrases = shared_phrases(remarks, items, town).values()
    if len(remarks) < FEWEST_PEOPLE or not any(len(phrase.words) <= 2 for phrase in phrases):
        return
    likeness, position = likeness_of(len(remarks), phrases), {each.id: at for at, each in enumerate(remarks)}
    usual = usual_cohesion(likeness)
    for chosen in dict.fromkeys(map(tuple, terms_of_groups(likeness, phrases))):
        terms = tuple(phrase.spelling for phrase in chosen)
        members = members_of(terms, remarks, items)
        own = [position[id] for id in members.remarks]
        on_item = Counter(remarks[at].item for at in own)
        titles = [item.text for item in items if on_item[item.id] > len(own) / 2]
        if fuller := fuller_name(terms[0], titles):
            terms = (fuller, *terms)
        people = len({remarks[at].person or at for at in own})
        tightness = cohesion(likeness, own) - usual
        least = LEAST_EVIDENCE if chosen[0].name_likeness >= DWELT_ON else LEAST_IN_PASSING
        if people >= FEWEST_PEOPLE and tightness * people**0.5 >= least:
            proposal = Proposal(terms, members, people, len({remarks[at].meeting for at in own}))
            yield people**0.8 * tightness * (0.5 + chosen[0].name_likeness), proposal


def _is_part_of(proposal: Proposal, remarks: set[str]) -> bool:
    return len(remarks & proposal.members.remarks.keys()) > PART_OF * len(proposal.members.remarks)
