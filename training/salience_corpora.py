"""Coreference corpora as discourses: the tables that salience reads, and what each sentence refers to."""

import gzip
import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from townvoice import readers, remarks
from townvoice.meeting import Meeting
from townvoice.readers.japanese import read_minutes_json
from townvoice.salience import Salience, english, measure
from townvoice.salience.context import Context
from townvoice.salience.english_sentences import pipeline
from townvoice.salience.measuring import summarize
from townvoice.salience.tables import Mention, Parsed, Table, Trait, tabulate
from training.salience_gum import SPOKEN, Document, Sentence
from training.salience_knp import chains_and_nouns, read_knp

MINUTES = {"train": (("otaru", 1), ("tokyo", 6)), "dev": (("kokkai_2018", 2),), "test": (("kokkai_2020", 1),)}


@dataclass(frozen=True)
class Discourse:
    terms: tuple[str, ...]
    sentences: Table
    mentions: Table
    referred: NDArray[np.bool_]  # sentences by terms
    spoken: bool = False

    @cached_property
    def context(self) -> Context:
        return Context.of(self.terms, self.mentions, self.sentences)


def discourse(
    parsed: Sequence[Parsed], speakers: Sequence[Hashable], entities: Sequence[Parsed] | None = None
) -> Discourse:
    """A term is referred to when it recurs or, given `entities`, when one that it has headed is mentioned."""
    terms, sentences, mentions = tabulate(parsed, speakers)
    referred = np.zeros((len(sentences), len(terms)), bool)
    referred[mentions["sentence"], mentions["term"]] = True
    numbers = {term: number for number, term in enumerate(terms)}
    headed: dict[str, set[int]] = defaultdict(set)
    for at, gold in enumerate(entities or ()):
        for entity in gold.mentions:
            referred[at, list(headed[entity.term])] = True
        for entity in gold.mentions:
            if not entity.traits & Trait.UNSPOKEN:
                headed[entity.term] |= {
                    numbers[one.term] for one in parsed[at].mentions if one.end == entity.end
                }
    return Discourse(terms, sentences, mentions, referred)


def gold_docs(document: Document) -> Iterator[tuple[Sentence, Doc]]:
    """Each sentence with its true tags and tree, and our network's view of its words."""
    nlp = pipeline()
    docs = (
        Doc(nlp.vocab, one.words, one.spaces, tags=one.tags, heads=one.heads, deps=one.deps)
        for one in document.sentences
    )
    return zip(document.sentences, nlp.get_pipe("tok2vec").pipe(docs), strict=True)


def gold_entities(turn: int, sentence: Sentence, doc: Doc) -> Parsed:
    """Each mention stands at its head word, and has that word's traits."""
    heads = ((entity, doc[sentence.head_of(first, end)]) for entity, first, end in sentence.entities)
    found = [Mention(entity, word.idx, word.idx + len(word), english.traits(word)) for entity, word in heads]
    return Parsed(turn, 0, len(doc.text), len(doc), english.cues(doc[:]), found)


def gum_chains(documents: Iterable[Document]) -> Iterator[Discourse]:
    for document in documents:
        parsed = [gold_entities(turn, *pair) for turn, pair in enumerate(gold_docs(document))]
        found = discourse(parsed, [sentence.speaker for sentence in document.sentences])
        yield replace(found, spoken=document.genre in SPOKEN)


def gum_terms(documents: Iterable[Document], *, compounds: bool) -> Iterator[Discourse]:
    """Terms as our own parser finds them, given GUM's words and sentence breaks."""
    nlp = pipeline()
    for document in documents:
        bare = (
            Doc(nlp.vocab, one.words, one.spaces, sent_starts=[at == 0 for at in range(len(one.words))])
            for one in document.sentences
        )
        parsed = [summarize(english, turn, 0, doc[:]) for turn, doc in enumerate(nlp.pipe(bare))]
        gold = [gold_entities(turn, *pair) for turn, pair in enumerate(gold_docs(document))]
        found = discourse(parsed, [sentence.speaker for sentence in document.sentences], gold)
        if not compounds:
            nouns = found.mentions[found.mentions["traits"] & Trait.COMPOUND == 0]
            found = replace(found, mentions=nouns)
        yield replace(found, spoken=document.genre in SPOKEN)


def knp_discourses(data: Path, corpus: str, split: str, *, gold: bool) -> Iterator[Discourse]:
    """With gold chains for terms, or else nouns. Neither corpus's text says who is speaking."""
    for document in read_knp(data, corpus, split):
        entities, nouns = chains_and_nouns(document)
        speakers = [None] * len(entities)
        if len(entities) > 1:
            found = discourse(entities, speakers) if gold else discourse(nouns, speakers, entities)
            yield replace(found, spoken=corpus == "ja-jcre3")


def read_minutes(data: Path, source: str = "") -> Iterator[tuple[str, Meeting]]:
    """Real Japanese meetings, each after the name of its assembly."""
    for path in sorted((data / "ja-minutes").glob(f"{source}*.json*")):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for meeting in read_minutes_json(json.loads(content), path.name):
            yield path.name.split("_")[0], remarks.make_turns(meeting)


def recurring(salience: Salience) -> Discourse:
    """A real meeting has no coreference marked, so a term is referred to only when it recurs."""
    mentions = salience.mention_table
    referred = np.zeros((len(salience.sentence_table), len(salience.terms)), bool)
    referred[mentions["sentence"], mentions["term"]] = True
    return Discourse(salience.terms, salience.sentence_table, mentions, referred)


def minutes_discourses(data: Path, split: str) -> Iterator[Discourse]:
    for source, count in MINUTES[split]:
        for _, meeting in islice(read_minutes(data, source), count):
            yield recurring(measure(meeting))


def council_meetings(data: Path) -> Iterator[Meeting]:
    """The corpus's meetings, in turns. Their labels are not read."""
    for path in sorted((data / "corpus").glob("*.csv")):
        yield remarks.make_turns(readers.read(path))
