"""Read the annotations in a graph as plain values. Nothing here uses the database."""

import datetime
import re
from dataclasses import dataclass

from rdflib import DCTERMS, FOAF, RDF, Graph, Literal, URIRef
from rdflib.term import Node

from townvoice.debate.rdf.syntax import BASE, OA, SCHEMA
from townvoice.debate.relations import RELATIONS
from townvoice.errors import TownVoiceError

IRI = re.compile(r'[a-zA-Z][a-zA-Z0-9+.-]*:[^\x00-\x20<>"{}|\\^`\x7f-\x9f\ud800-\udfff]{1,1000}')
SURROGATE = re.compile("[\ud800-\udfff]")
SENTENCE = re.compile(r"s([0-9]{1,9})")
SECONDS = re.compile(r"t=(?:npt:)?([0-9]{1,9}(?:\.[0-9]{1,9})?)(?:,.*)?")
LONGEST_QUOTE = 5000


@dataclass(frozen=True, slots=True)
class Place:
    """A post or a meeting, and perhaps a sentence in it."""

    source: str
    town: str = ""
    date: str = ""
    quote: str = ""
    prefix: str = ""
    suffix: str = ""
    sentence: int | None = None
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Annotation:
    iri: str
    target: Place
    cites: Place | None
    relation: str
    text: str
    author: str
    state: str
    made_at: datetime.datetime | None
    edited_at: datetime.datetime | None


def annotation_nodes(graph: Graph) -> list[Node]:
    return sorted({*graph.subjects(RDF.type, OA.Annotation), *graph.subjects(OA.hasTarget)}, key=str)


def read_annotation(graph: Graph, node: Node) -> Annotation:
    """Return what one annotation in a graph says, or refuse one that cannot be a post."""
    if not isinstance(node, URIRef) or not IRI.fullmatch(node) or node.startswith(BASE):
        raise TownVoiceError("its id is missing or is not a full IRI. Give it one, such as urn:uuid:….")
    targets = list(graph.objects(node, OA.hasTarget))
    if len(targets) != 1:
        raise TownVoiceError(f"it has {len(targets)} targets, and a post has exactly one.")
    texts, tags, cited = [_text(graph, node, OA.bodyValue)], [], []
    for body in graph.objects(node, OA.hasBody):
        if (body, OA.hasSource, None) in graph:
            cited.append(_place(graph, body))
        elif {OA.classifying, OA.tagging} & set(graph.objects(body, OA.hasPurpose)):
            tags.append(_text(graph, body, RDF.value).strip().lower())
        else:  # a body elsewhere on the web stays a link
            texts.append(_text(graph, body, RDF.value) or (_whole(body) if isinstance(body, URIRef) else ""))
    relations = sorted(RELATIONS.keys() & tags)
    if len(relations) > 1 or len(cited) > 1:
        raise TownVoiceError(
            "it has several relations or cites several sentences, and a post has one of each."
        )
    untagged = "require-background" if (node, OA.motivatedBy, OA.questioning) in graph else "elaboration"
    creators = graph.objects(node, DCTERMS.creator)
    names = (_text(graph, creator, FOAF.nick) or _text(graph, creator, FOAF.name) for creator in creators)
    return Annotation(
        str(node),
        _place(graph, targets[0]),
        cited[0] if cited else None,
        relations[0] if relations else untagged,
        "\n\n".join(sorted(filter(None, texts))),
        ", ".join(sorted(filter(None, names))),
        _text(graph, node, SCHEMA.creativeWorkStatus).strip().lower() or "published",
        _moment(_text(graph, node, DCTERMS.created)),
        _moment(_text(graph, node, DCTERMS.modified)),
    )


def _place(graph: Graph, resource: Node) -> Place:
    """Return the post, meeting or sentence that an annotation's target or body points to."""
    source = min(graph.objects(resource, OA.hasSource), key=str, default=resource)
    selectors = list(graph.objects(resource, OA.hasSelector))
    quoted = max(selectors, key=lambda selector: _text(graph, selector, OA.exact), default=resource)
    if len(quote := _text(graph, quoted, OA.exact)) > LONGEST_QUOTE:
        raise TownVoiceError(f"it quotes more than {LONGEST_QUOTE:,} characters. Quote one sentence.")
    fragments = [_text(graph, selector, RDF.value) for selector in selectors] + [
        str(source).partition("#")[2]
    ]
    return Place(
        _whole(source),
        _text(graph, source, DCTERMS.spatial),
        _text(graph, source, DCTERMS.date),
        quote,
        _text(graph, quoted, OA.prefix)[-LONGEST_QUOTE:],
        _text(graph, quoted, OA.suffix)[:LONGEST_QUOTE],
        min((int(match[1]) for match in map(SENTENCE.fullmatch, fragments) if match), default=None),
        min((float(match[1]) for match in map(SECONDS.fullmatch, fragments) if match), default=None),
    )


def _text(graph: Graph, subject: Node, predicate: URIRef) -> str:
    return min(
        (_whole(value) for value in graph.objects(subject, predicate) if isinstance(value, Literal)),
        default="",
    )


def _whole(node: Node) -> str:
    """Return a node as text, replacing any half character that an escape spelt, which no database stores."""
    return SURROGATE.sub("\ufffd", str(node))


def _moment(text: str) -> datetime.datetime | None:
    if not text:
        return None
    try:
        moment = datetime.datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise TownVoiceError(f"{text!r:.60} is not a time. Write it as 2026-03-17T19:30:00Z.") from None
