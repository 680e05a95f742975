"""Export posts as annotations. Every word that they quote is a published one."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse

from townvoice.debate import threads
from townvoice.debate.models import Passage, State
from townvoice.debate.passages import is_withheld, view_of
from townvoice.debate.rdf.syntax import CONTEXT_URL, MEDIA_TYPES, graph_of
from townvoice.debate.relations import RELATIONS
from townvoice.debate.threads import Line
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.published import View

HTML_FRAGMENTS = "http://tools.ietf.org/rfc/rfc3236"
MEDIA_FRAGMENTS = "http://www.w3.org/TR/media-frags/"
CONTEXT_CHARACTERS = 64

Node = dict[str, Any]


def export(
    format: str = "json-ld",
    *,
    site: str = "http://127.0.0.1:8000",
    meetings: Iterable[Meeting] | None = None,
    unpublished: bool = False,
) -> str:
    """Return the debate on those meetings, or on all, as text.

    `unpublished` adds waiting and hidden posts.
    """
    if format not in MEDIA_TYPES:
        raise TownVoiceError(f'"{format}" is not a format of the debate. Choose {" or ".join(MEDIA_TYPES)}.')
    site, reader = site.rstrip("/"), User(pk=0, is_staff=True) if unpublished else threads.VISITOR
    debated = Meeting.objects.filter(pk__in=threads.openers(reader).values("meeting")).order_by("key")
    if meetings is not None:
        debated = debated.filter(pk__in=[meeting.pk for meeting in meetings])
    items = [
        _annotation(line, site)
        for meeting in debated
        for thread in threads.threads(threads.openers(reader).filter(meeting=meeting), reader)
        for line in thread
    ]
    address = site + reverse("debate:home")
    collection = {"@context": CONTEXT_URL, "id": address, "type": "AnnotationCollection", "total": len(items)}
    if format == "turtle":
        return graph_of({"@context": CONTEXT_URL, "@graph": [collection, *items]}).serialize(format="turtle")
    if items:
        collection["first"] = {
            "id": f"{address}#page",
            "type": "AnnotationPage",
            "startIndex": 0,
            "items": items,
        }
    return json.dumps(collection, ensure_ascii=False, indent=1) + "\n"


def _annotation(line: Line, site: str) -> Node:
    """Return a post as an annotation.

    It has its own `@context`, so it is valid outside the collection too.
    """
    post = line.post
    node: Node = {
        "@context": CONTEXT_URL,
        "id": post.iri,
        "type": "Annotation",
        "created": post.made_at.isoformat().replace("+00:00", "Z"),
        "target": post.parent.iri if post.parent else _resource(post.passage, site),
    }
    if not line.shown:
        status = State.DELETED if post.state == State.DELETED else State.HIDDEN
        return node | {"schema:creativeWorkStatus": status.value}
    if post.state != State.PUBLISHED:
        node["schema:creativeWorkStatus"] = post.state
    if post.edited_at:
        node["modified"] = post.edited_at.isoformat().replace("+00:00", "Z")
    if post.author_name:
        node["creator"] = {"type": "Person", "nickname": post.author_name}
    motivation = "replying" if post.parent else "commenting"
    node["motivation"] = "questioning" if RELATIONS[post.relation].wants else motivation
    node["body"] = [{"type": "TextualBody", "purpose": "classifying", "value": post.relation}]
    if post.text:
        node["body"].insert(0, {"type": "TextualBody", "format": "text/plain", "value": post.text})
    if post.cites:
        node["body"].append(_resource(post.cites, site) | {"purpose": "linking"})
    return node


def _resource(passage: Passage, site: str) -> Node:
    meeting = passage.meeting
    source = {
        "id": site + reverse("web:meeting", args=[meeting.key]),
        "label": str(meeting),
        "dcterms:spatial": meeting.town.name,
    } | ({"dcterms:date": meeting.date.isoformat()} if meeting.date else {})
    # With no sentence, the selector is the page's whole transcript.
    return {"type": "SpecificResource", "source": source, "selector": list(_selectors(passage))}


def _withheld_around(view: View, at: int) -> tuple[int, int]:
    """Return the first and last sentence of the run made of this one and any withheld ones beside it."""
    first = last = at
    while first > 0 and is_withheld(view.sentences[first - 1]):
        first -= 1
    while last + 1 < len(view.sentences) and is_withheld(view.sentences[last + 1]):
        last += 1
    return first, last


def _selectors(passage: Passage) -> Iterator[Node]:
    """Yield the selectors that identify a passage: its quoted words, its number and its time."""
    view = view_of(passage.meeting)
    if passage.sentence is None:
        yield {"type": "FragmentSelector", "conformsTo": HTML_FRAGMENTS, "value": "transcript"}
        return
    at = passage.sentence
    # The context reaches past withheld sentences, since masks alone would fit any withheld remark.
    first, last = _withheld_around(view, at)
    before, masks_before, masks_after, after = (
        [sentence.text for sentence in view.sentences[start:stop]]
        for start, stop in ((max(first - 3, 0), first), (first, at), (at + 1, last + 1), (last + 1, last + 4))
    )
    around = {
        "prefix": " ".join([*before, ""])[-CONTEXT_CHARACTERS:] + " ".join([*masks_before, ""]),
        "suffix": " ".join(["", *masks_after]) + " ".join(["", *after])[:CONTEXT_CHARACTERS],
    }
    yield {"type": "TextQuoteSelector", "exact": passage.text} | around
    yield {"type": "FragmentSelector", "conformsTo": HTML_FRAGMENTS, "value": f"s{at}"}
    if passage.start is not None:
        yield {"type": "FragmentSelector", "conformsTo": MEDIA_FRAGMENTS, "value": f"t={passage.start:.1f}"}
