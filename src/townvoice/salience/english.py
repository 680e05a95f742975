"""The terms of a parsed English sentence: nouns, names and compounds such as "affordable housing"."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from spacy.tokens import Span, Token

from townvoice.salience.english_sentences import sentences
from townvoice.salience.probability import MODELS
from townvoice.salience.spelling import plain, singular
from townvoice.salience.tables import Cue, Floats, Mention, Trait
from townvoice.salience.wordlists import wordlist

__all__ = ["cues", "mentions", "names", "sentences"]

FUNCTIONS = {
    "nsubj": Trait.SUBJECT,
    "obj": Trait.OBJECT,
    "iobj": Trait.OBJECT,
    "obl": Trait.OBLIQUE,
    "nmod": Trait.OBLIQUE | Trait.MODIFIER,
    "nmod:poss": Trait.POSSESSOR,
    "compound": Trait.MODIFIER,
    "amod": Trait.MODIFIER,
    "flat": Trait.MODIFIER,
    "vocative": Trait.ADDRESSED,
    "ROOT": Trait.PREDICATE,
}
FORMS = {
    "NNS": Trait.PLURAL,
    "NNP": Trait.PROPER,
    "NNPS": Trait.PROPER | Trait.PLURAL,
    "PRP": Trait.PRONOUN,
    "PRP$": Trait.PRONOUN,
}
PERSONS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself"), Trait.FIRST_PERSON),
    **dict.fromkeys(("we", "us", "our", "ours", "ourselves"), Trait.FIRST_PERSON | Trait.PLURAL),
    **dict.fromkeys(("you", "your", "yours", "yourself"), Trait.SECOND_PERSON),
    **dict.fromkeys(("they", "them", "their"), Trait.PLURAL),
}
DETERMINERS = {
    "the": Trait.DEFINITE,
    **dict.fromkeys(("a", "an", "some", "any", "no"), Trait.INDEFINITE),
    **dict.fromkeys(("this", "that", "these", "those"), Trait.DEMONSTRATIVE),
}
CUE_WORDS = {
    "?": Cue.QUESTION,
    "please": Cue.REQUEST,
    **dict.fromkeys(("it", "its"), Cue.SINGULAR_PRONOUN),
    **dict.fromkeys(("they", "them", "their"), Cue.PLURAL_PRONOUN),
    **dict.fromkeys(("he", "him", "his", "she", "her"), Cue.PERSONAL_PRONOUN),
    **dict.fromkeys(("i", "me", "my"), Cue.SAYS_I),
    **dict.fromkeys(("we", "us", "our"), Cue.SAYS_WE),
    **dict.fromkeys(("you", "your"), Cue.SAYS_YOU),
}
WORD = re.compile(r"[^\W\d_][\w.'’&-]*\w\.?")
LONGEST_COMPOUND = 3


@cache
def animacy() -> dict[Trait, Floats]:
    """Return the weights of two linear classifiers of `meaning`: for people, and for organisations."""
    fitted = json.loads((MODELS / "animacy_en.json").read_bytes())
    return {Trait[name]: np.array(weights, np.float32) for name, weights in fitted.items()}


def meaning(word: Token) -> Floats:
    """Return a word's own vector, the parser's vector for it in context, and a constant, as one array."""
    return np.concatenate([np.asarray(word.vector), np.asarray(word.tensor), [1]], dtype=np.float32)


def traits(word: Token) -> int:
    """Return the bits of `Trait` that describe a word's function and form."""
    # In a list, "parks and libraries", each item has the function of the first.
    lead = word.head if word.dep_ == "conj" and word.head.tag_.startswith("NN") else word
    found = FUNCTIONS.get(lead.dep_, 0) | FORMS.get(word.tag_, 0) | PERSONS.get(word.lower_, 0)
    for near in (word, *word.lefts):
        if near.tag_ == "DT":
            found |= DETERMINERS.get(near.lower_, 0)
        elif near.tag_ == "PRP":  # "I am a teacher", "you guys"
            found |= PERSONS.get(near.lower_, 0)
    if word.tag_.startswith("NN"):
        found |= Trait.PROPER if is_proper(word) else 0
        vector = meaning(word)
        found |= sum(trait for trait, weights in animacy().items() if vector @ weights > 0)
    return found | (Trait.MAIN_CLAUSE if lead.head.dep_ == "ROOT" else 0)


def cues(sentence: Span) -> int:
    """Return the bits of `Cue` that a sentence has."""
    found: int = Cue.NO_VERB
    for word in sentence:
        found |= CUE_WORDS.get(word.lower_, 0)
        if word.tag_.startswith("VB"):
            found &= ~Cue.NO_VERB
    return found


def is_proper(word: Token) -> bool:
    """Return whether a word is a proper noun. A capital counts on unknown words, which the tagger misses."""
    return word.tag_.startswith("NNP") or (word.is_title and not word.is_sent_start and not word.has_vector)


def is_noun(word: Token) -> bool:
    is_tagged = word.tag_.startswith("NN") or is_proper(word)
    return is_tagged and word.lower_ not in wordlist("not_nouns") and bool(WORD.fullmatch(word.text))


def lemma(word: Token) -> str:
    """Return a noun as a term: in lower case, and in the singular unless it is a name."""
    spelt = plain(word.text)
    # The tagger often misses a plural, but a name such as "Adams" or "Great Lakes" keeps its s.
    is_name = is_proper(word) or word.is_upper
    return spelt if is_name and spelt not in wordlist("plurals") else singular(spelt)


def classifies(word: Token) -> bool:
    """Whether a word before a noun can name a kind of it: "affordable", but not "other" or "great"."""
    return (
        word.tag_ in ("JJ", "VBG", "VBN")
        and word.dep_ in ("amod", "compound")
        and word.is_alpha
        and word.lower_ not in wordlist("loose_adjectives")
    )


def phrases(sentence: Span) -> Iterator[list[Token]]:
    """Yield each run of nouns, with the adjective before it. Hyphens inside are passed over."""
    run: list[Token] = []
    before = None
    for word in sentence:
        if word.text == "-" and not word.whitespace_:
            continue
        noun = is_noun(word)
        if run and not (noun and belong_together(run[-1], word)):
            yield run
            run = []
        if noun:
            run += [before, word] if not run and before is not None and classifies(before) else [word]
        before = word
    if run:
        yield run


def belong_together(left: Token, right: Token) -> bool:
    """Return whether two adjacent nouns are one compound, unlike those in "on Tuesday residents spoke"."""
    return (left.head.i >= right.i and left.dep_ in ("compound", "amod", "nmod")) or right.dep_ == "flat"


def mentions(sentence: Span, offset: int) -> list[Mention]:
    """Return a mention for every noun in a sentence, and for every compound that ends a run of them."""
    found = []
    for run in phrases(sentence):
        found += [
            Mention(lemma(word), offset + word.idx, offset + word.idx + len(word), traits(word))
            for word in run
            if is_noun(word)
        ]
        last = found[-1]
        head = next((word for word in reversed(run) if word.dep_ != "flat"), run[-1])
        for first in range(max(len(run) - LONGEST_COMPOUND, 0), len(run) - 1):
            term = " ".join([*(plain(word.text) for word in run[first:-1]), last.term])
            found.append(Mention(term, offset + run[first].idx, last.end, traits(head) | Trait.COMPOUND))
    return found


def is_surname(word: Token) -> bool:
    """Return whether a word is an unknown proper noun that follows a given name."""
    if not word.i or not is_proper(word) or word.has_vector:
        return False
    given = word.nbor(-1)
    return is_proper(given) and (not given.has_vector or bool(traits(given) & Trait.PERSON))


def names(sentence: Span) -> Sequence[str]:
    """Return the words of people's names: those after a title or an introduction, and surnames."""
    found: list[str] = []
    expected = 0  # how many more words of a name may follow
    before = ""
    for word in sentence:
        spelt = plain(word.text)
        introduces = (before, spelt) in (("name", "is"), ("name", "'s"))
        if introduces or spelt.rstrip(".") in wordlist("titles") or (spelt == "-" and [before] == found[-1:]):
            expected = 2
        elif (expected == 2 and is_noun(word)) or (expected and is_proper(word)) or is_surname(word):
            found.append(spelt)
            expected = max(expected - 1, 0)
        else:
            expected = 0
        before = spelt
    return found
