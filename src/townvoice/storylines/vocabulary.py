"""The phrases that several of a town's speakers use, and how much each sounds like the name of a matter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from townvoice.salience.background import background, is_procedure
from townvoice.salience.wordlists import wordlist
from townvoice.storylines.joining import Said
from townvoice.storylines.nouns import names_a_thing
from townvoice.storylines.terms import phrases_in
from townvoice.words import FUNCTION_WORDS, VAGUE_WORDS, is_vague, stems

AMOUNTS = frozenset({"million", "billion", "dollar"})
COUNTING = AMOUNTS | {"fourth", "fifth", "sixth", "seventh", "ninth", "tenth"}
# The last words of phrases by which speakers say who they and their families are.
OF_ONESELF = frozenset(
    """man woman child kid son daughter father mother parent husband wife grandchild people
    old grade grader degree graduate homeowner taxpayer voter citizen""".split()  # noqa: SIM905
)
DETERMINERS = frozenset(
    ["the", "this", "that", "these", "those", "a", "an", "our", "my", "your", "any", "no"]
)
FORMULA = 0.85  # of a phrase's uses: if so many follow one word, it is a piece of a longer, set phrase
LEAST_WHOLE = 0.3
EVERYDAY = 0.03  # a phrase that is in this share of any council's talk is half as likely to name one matter


@dataclass(eq=False)
class Phrase:
    """A phrase that several of a town's remarks use, with counts of how they use it."""

    key: str
    texts: Sequence[str]  # of all the town's remarks
    uses: Counter[int] = field(default_factory=Counter)  # by the position of the remark
    spellings: Counter[str] = field(default_factory=Counter)
    follows: Counter[str] = field(default_factory=Counter)  # the words just before it
    unfinished: int = 0  # its uses that run on into another content word
    in_a_title: bool = False

    @property
    def words(self) -> list[str]:
        return self.key.split()

    @property
    def spelling(self) -> str:
        return self.spellings.most_common(1)[0][0]

    @property
    def wholeness(self) -> float:
        """The share of its uses that end a phrase. It is low for an adjective, and for half of a name."""
        return 1 - self.unfinished / self.uses.total()

    @property
    def specificity(self) -> float:
        """From 1, for a phrase that other towns never use, towards 0."""
        return EVERYDAY / (EVERYDAY + background("en").get(self.key, 0))

    @property
    def name_likeness(self) -> float:
        """How much it sounds like a matter's name.

        People put "the" before one, repeat it, and read it on the agenda.
        """
        with_article = (self.follows["the"] + self.follows["this"]) / (self.uses.total() + 1)
        return (with_article + self.repetition + self.in_a_title / 2) * self.specificity

    @property
    def repetition(self) -> float:
        """The share of its uses that are not a remark's first."""
        return 1 - len(self.uses) / self.uses.total()

    @cached_property
    def can_be_a_name(self) -> bool:
        """Whether it stands by itself and names a thing."""
        uses = self.uses.total()
        before, times = self.follows.most_common(1)[0]
        is_a_piece = before in FUNCTION_WORDS - DETERMINERS and times >= max(FORMULA * uses, 5)
        if is_a_piece or self.words[0] in AMOUNTS:
            return False
        return names_a_thing(self.spelling, [self.texts[at] for at in self.uses])

    @property
    def names_a_person(self) -> bool:
        """Whether it often follows a title such as "Mrs". No story is proposed under someone's name."""
        return sum(self.follows[title] for title in wordlist("titles")) > self.uses.total() / 4


def shared_phrases(remarks: Sequence[Said], items: Sequence[Said], town: str) -> dict[str, Phrase]:
    """Return the phrases that could be a story's terms and are in at least two remarks, by their keys."""
    texts = [remark.text for remark in remarks]
    found = [list(phrases_in(text)) for text in texts]
    counts = Counter(key for own in found for key in {use.key for use in own})
    town_words = set(stems(town))
    phrases = {
        key: Phrase(key, texts)
        for key in sorted(counts)
        if counts[key] > 1 and _could_be_a_term(key, town_words)
    }
    for at, own in enumerate(found):
        for use in own:
            if phrase := phrases.get(use.key):
                phrase.unfinished += use.goes_on
                phrase.uses[at] += 1
                phrase.spellings[use.spelling] += 1
                phrase.follows[use.before] += 1
    for key in {use.key for item in items for use in phrases_in(item.text)} & phrases.keys():
        phrases[key].in_a_title = True
    return {
        key: phrase
        for key, phrase in phrases.items()
        if phrase.wholeness >= LEAST_WHOLE and not phrase.names_a_person
    }


def _could_be_a_term(key: str, town_words: set[str]) -> bool:
    words = key.split()
    if is_vague(key) or words[0] in wordlist("titles") or words[0] in town_words or words[-1] in town_words:
        return False
    if words[-1] in OF_ONESELF:
        return False
    return not all(word in VAGUE_WORDS or word in COUNTING or is_procedure(word) for word in words)
