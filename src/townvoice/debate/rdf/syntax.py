"""Parse Turtle and JSON-LD without the network. The terms of the Web Annotation context are kept here."""

import json
import logging
import warnings
from typing import Any

import rdflib
from rdflib import DC, DCTERMS, FOAF, RDF, RDFS, XSD, Dataset, Graph, Namespace

from townvoice.errors import TownVoiceError

OA = Namespace("http://www.w3.org/ns/oa#")
AS = Namespace("http://www.w3.org/ns/activitystreams#")
SCHEMA = Namespace("http://schema.org/")
PREFIXES = {"oa": OA, "as": AS, "schema": SCHEMA, "dc": DC, "dcterms": DCTERMS, "foaf": FOAF} | {
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
}
CONTEXT_URL = "http://www.w3.org/ns/anno.jsonld"
SUFFIXES = {".ttl": "turtle", ".jsonld": "json-ld", ".json": "json-ld"}
MEDIA_TYPES = {
    "turtle": "text/turtle; charset=utf-8",
    "json-ld": f'application/ld+json; profile="{CONTEXT_URL}"',
}
BASE = "https://relative.invalid/"  # else a relative IRI would take in the name of the working folder

_NAMED_AS_IN_OA = (
    "Annotation TextualBody SpecificResource TextQuoteSelector FragmentSelector bodyValue exact prefix "
    "suffix classifying commenting describing linking questioning replying tagging"
)
_LINKS = {
    "body": "oa:hasBody",
    "target": "oa:hasTarget",
    "source": "oa:hasSource",
    "selector": "oa:hasSelector",
    "creator": "dcterms:creator",
    "conformsTo": "dcterms:conformsTo",
    "first": "as:first",
    "next": "as:next",
    "items": "as:items",
}
TERMS: dict[str, Any] = {
    **{prefix: str(namespace) for prefix, namespace in PREFIXES.items()},
    **{term: f"oa:{term}" for term in _NAMED_AS_IN_OA.split()},
    **{term: {"@id": iri, "@type": "@id"} for term, iri in _LINKS.items()},
    "id": "@id",
    "type": "@type",
    "Person": "foaf:Person",
    "AnnotationCollection": "as:OrderedCollection",
    "name": "foaf:name",
    "nickname": "foaf:nick",
    "label": "rdfs:label",
    "value": "rdf:value",
    "total": {"@id": "as:totalItems", "@type": "xsd:nonNegativeInteger"},
    "format": "dc:format",
    "created": {"@id": "dcterms:created", "@type": "xsd:dateTime"},
    "modified": {"@id": "dcterms:modified", "@type": "xsd:dateTime"},
    "motivation": {"@id": "oa:motivatedBy", "@type": "@vocab"},
    "purpose": {"@id": "oa:hasPurpose", "@type": "@vocab"},
}

# It logs a traceback for each odd literal or IRI. What matters of those is reported post by post.
logging.getLogger("rdflib").setLevel(logging.ERROR)


def parse(text: str, format: str) -> Graph:
    # Normalising would write out every digit of "1e999999999"^^xsd:decimal.
    normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    try:
        if format == "json-ld":
            return graph_of(json.loads(text))
        return Graph().parse(data=text, format="turtle", publicID=BASE)
    except TownVoiceError:
        raise
    except Exception as error:  # rdflib meets malformed input with errors of every kind
        name = "JSON-LD" if format == "json-ld" else "Turtle"
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise TownVoiceError(f"this is not valid {name} ({cause}). Export it again.") from error
    finally:
        rdflib.NORMALIZE_LITERALS = normalising


def graph_of(document: Any) -> Graph:
    """Return the triples of a JSON-LD document, from all its graphs."""
    graph, parsed = Graph(bind_namespaces="none"), Dataset()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # rdflib's, about itself
        parsed.parse(data=json.dumps(_offline(document, inherited=False)), format="json-ld", publicID=BASE)
    graph.addN((*quad[:3], graph) for quad in parsed.quads())
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph


def _offline(node: Any, *, inherited: bool) -> Any:
    """Return a JSON-LD document with nothing left in it that a processor would fetch."""
    if isinstance(node, list):
        return [_offline(item, inherited=inherited) for item in node]
    if not isinstance(node, dict):
        return node
    if "@import" in node:
        raise _remote(node["@import"])
    own = {}
    if "@context" in node:
        standard = node["@context"] == CONTEXT_URL
        if not (standard and inherited):  # reading it again for every annotation would be slow
            own["@context"] = _local_context(node["@context"])
        inherited = standard
    return own | {
        key: _offline(value, inherited=inherited) for key, value in node.items() if key != "@context"
    }


def _local_context(context: Any) -> Any:
    if isinstance(context, list):
        return [_local_context(part) for part in context]
    if context is None or isinstance(context, dict):
        return _offline(context, inherited=False)
    if context in (CONTEXT_URL, CONTEXT_URL.replace("http:", "https:")):
        return TERMS
    raise _remote(context)


def _remote(url: object) -> TownVoiceError:
    return TownVoiceError(
        f"it needs the context {url!r:.200}, and an import fetches nothing. "
        f"Write that context into the file, or use only {CONTEXT_URL}."
    )
