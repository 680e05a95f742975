"""Annotations to posts. One that cannot be placed is reported, and the rest go on."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from rdflib import Graph

from townvoice import readers
from townvoice.debate import posting
from townvoice.debate.models import Passage, Post, State
from townvoice.debate.passages import passage_at, sentence_saying, view_of
from townvoice.debate.rdf.annotations import Annotation, Place, annotation_nodes, read_annotation
from townvoice.debate.rdf.syntax import AS, SUFFIXES, parse
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Status
from townvoice.library.published import Sentence, View
from townvoice.library.store.towns import town_slug
from townvoice.library.store.transactions import StorageError, writing
from townvoice.revision.anchors import Anchor

LARGEST_FILE = 30_000_000
LONGEST_NAME = 150
BATCH = 100  # posts to a transaction: a site that is running waits for no more
MEETING_URL = re.compile(r"/meetings/([0-9a-z]+)/?(?:[?#]|$)")


@dataclass
class Imported:
    added: int = 0
    known: int = 0  # here already, and left as they are
    faults: list[str] = field(default_factory=list)


def import_file(path: str | os.PathLike[str]) -> Imported:
    """Turtle or JSON-LD, by the file's ending. Importing the same file again changes nothing."""
    path = Path(path)
    try:
        if not (format := SUFFIXES.get(path.suffix.lower())):
            raise TownVoiceError(f"a debate is Turtle or JSON-LD. End its name in {' or '.join(SUFFIXES)}.")
        if not path.is_file():
            raise TownVoiceError("there is no such file. Check the path.")
        if path.stat().st_size > LARGEST_FILE:
            raise TownVoiceError(
                f"it is over {LARGEST_FILE // 10**6} MB. Export one town or meeting at a time."
            )
        imported = import_graph(parse(readers.decode(path.read_bytes()), format))
    except StorageError:
        raise
    except TownVoiceError as error:
        raise TownVoiceError(f"{path}: {error}") from error
    imported.faults = [f"{path}: {fault}" for fault in imported.faults]
    return imported


def import_graph(graph: Graph) -> Imported:
    result, annotations = Imported(), {}
    nodes = annotation_nodes(graph)
    if not nodes and (None, None, AS.OrderedCollection) not in graph:
        raise TownVoiceError("it holds no W3C Web Annotations. Check that it is the right file.")
    for node in nodes:
        try:
            annotations[str(node)] = read_annotation(graph, node)
        except TownVoiceError as error:
            result.faults.append(f"{str(node)!r:.200} is left out: {error}")
    ordered = _parents_first(annotations)
    for start in range(0, len(ordered), BATCH):
        with writing():
            for annotation in ordered[start : start + BATCH]:
                try:
                    added = _add(annotation)
                    result.added, result.known = result.added + added, result.known + (not added)
                except TownVoiceError as error:
                    result.faults.append(f"{annotation.iri!r:.200} is left out: {error}")
    for iri in sorted(annotations.keys() - {annotation.iri for annotation in ordered}):
        result.faults.append(f"{iri!r:.200} is left out: its thread runs in a circle.")
    return result


def _parents_first(annotations: dict[str, Annotation]) -> list[Annotation]:
    """And meeting by meeting, so that each is opened once. Those in a circle are left out."""
    replies = defaultdict(list)
    for annotation in sorted(annotations.values(), key=lambda annotation: annotation.target.source):
        source = annotation.target.source
        replies[source if source in annotations else None].append(annotation)
    ordered, ready = [], replies[None]
    while ready:
        ordered.append(annotation := ready.pop())
        ready += replies[annotation.iri]
    return ordered


def _add(annotation: Annotation) -> bool:
    if Post.objects.filter(iri=annotation.iri).exists():
        return False
    if annotation.state not in State.values:
        raise TownVoiceError(f"its status is {annotation.state!r:.60}. Use one of {', '.join(State.values)}.")
    post, cites = Post(iri=annotation.iri, state=annotation.state), None
    post.made_at = annotation.made_at or post.made_at
    if post.state != State.DELETED:
        post.relation, post.text = annotation.relation, posting.publishable(annotation.text)
        post.author_name = " ".join(posting.publishable(annotation.author[:LONGEST_NAME]).split())
        cites = _passage(annotation.cites) if annotation.cites else None
        if not post.text and not cites:
            raise TownVoiceError("it has no text.")
    on = Post.objects.filter(iri=annotation.target.source).first() or _passage(annotation.target)
    posting.keep(posting.placed(post, on, cites))
    return True


def _passage(place: Place) -> Passage:
    view = view_of(_meeting(place))
    if not place.quote.strip() and place.sentence is None and place.seconds is None:
        return passage_at(view, None)
    if not (sentence := _sentence(view, place)):
        raise TownVoiceError(f"the sentence that it points to is not in {view.meeting}.")
    return passage_at(view, sentence)


def _meeting(place: Place) -> Meeting:
    """By the id in its address or else, if it was added from another file here, by its town and date."""
    held = Meeting.objects.filter(status=Status.ANALYSED).select_related("town")
    key = MEETING_URL.search(place.source)
    found = list(held.filter(key=key[1])) if key else []
    with suppress(ValueError):
        found = found or list(
            held.filter(town__slug=town_slug(place.town), date=date.fromisoformat(place.date))
        )
    if len(found) > 1:
        found = [each for each in found if place.quote.strip() and _sentence(view_of(each), place)]
    if len(found) != 1:
        named = " ".join(filter(None, [place.source, place.town, place.date]))
        raise TownVoiceError(f"{named!r:.300} is no post or meeting of this library. Add that first.")
    return found[0]


def _sentence(view: View, place: Place) -> Sentence | None:
    """The words decide. The number and the time only tell repeats apart, unless they are all there is."""
    if not view.sentences:
        return None
    near = place.sentence
    if near is None and place.seconds is not None and view.sentences[0].start is not None:
        near = view.salience.sentence_at(place.seconds)
    if not place.quote.strip():
        return view.sentences[near] if near is not None and near < len(view.sentences) else None
    exact = sentence_saying(view, place.quote, near) if near is not None else None
    if exact and exact.number == near:
        return exact
    anchored = view.sentence_of(Anchor(place.quote, place.prefix, place.suffix, place.seconds))
    return anchored or exact or sentence_saying(view, place.quote, 0)
