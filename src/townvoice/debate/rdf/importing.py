"""Import annotations as posts. One that cannot be placed is reported, and the rest go on."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from rdflib import Graph

from townvoice import readers
from townvoice.debate import posting
from townvoice.debate.models import EMPTY, Post, State
from townvoice.debate.quotations import mask_quotations
from townvoice.debate.rdf.annotations import Annotation, annotation_nodes, read_annotation
from townvoice.debate.rdf.placing import passage_for
from townvoice.debate.rdf.syntax import AS, SUFFIXES, parse
from townvoice.errors import TownVoiceError
from townvoice.library.store.transactions import StorageError, writing

LARGEST_FILE = 30_000_000
LONGEST_NAME = 150
BATCH = 100  # posts to a transaction: a site that is running waits for no more
STATUSES = [state.value for state in State if state != State.ABSENT]


@dataclass
class Imported:
    """What an import did: how many posts were added or already known, and why any were left out."""

    added: int = 0
    known: int = 0  # here already, and left as they are
    faults: list[str] = field(default_factory=list)


def import_file(path: str | os.PathLike[str], *, publish: bool = False) -> Imported:
    """Add the posts in a Turtle or JSON-LD file. Importing the same file again changes nothing.

    Its posts wait for an editor, unless `publish` is True: anyone can write a file that calls them published.
    """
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
        imported = import_graph(parse(readers.decode(path.read_bytes()), format), publish=publish)
    except StorageError:
        raise
    except TownVoiceError as error:
        raise TownVoiceError(f"{path}: {error}") from error
    imported.faults = [f"{path}: {fault}" for fault in imported.faults]
    return imported


def import_graph(graph: Graph, *, publish: bool = False) -> Imported:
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
                    added = _add(annotation, publish)
                    result.added, result.known = result.added + added, result.known + (not added)
                except TownVoiceError as error:
                    result.faults.append(f"{annotation.iri!r:.200} is left out: {error}")
    for iri in sorted(annotations.keys() - {annotation.iri for annotation in ordered}):
        result.faults.append(f"{iri!r:.200} is left out: its thread runs in a circle.")
    return result


def _parents_first(annotations: dict[str, Annotation]) -> list[Annotation]:
    """Order annotations so that each follows the one it replies to, leaving out any that reply in a circle.

    Those on one meeting stay together, so that it is opened only once.
    """
    replies = defaultdict(list)
    for annotation in sorted(annotations.values(), key=lambda annotation: annotation.target.source):
        source = annotation.target.source
        replies[source if source in annotations else None].append(annotation)
    ordered, ready = [], replies[None]
    while ready:
        ordered.append(annotation := ready.pop())
        ready += replies[annotation.iri]
    return ordered


def _add(annotation: Annotation, publish: bool) -> bool:
    """Store an annotation as a post, and return whether that changed anything."""
    known = Post.objects.filter(iri=annotation.iri).first()
    if known and known.state != State.ABSENT:
        return _update(known, annotation, publish)
    if annotation.state not in STATUSES:
        raise TownVoiceError(f"its status is {annotation.state!r:.60}. Use one of {', '.join(STATUSES)}.")
    is_bare = not (annotation.text.strip() or annotation.cites)
    state = State.ABSENT if is_bare and annotation.state == State.HIDDEN else annotation.state
    if known and state == State.ABSENT:
        return False
    if state == State.PUBLISHED and not publish:
        state = State.WAITING
    post, cites = known or Post(iri=annotation.iri), None
    post.state, post.made_at = state, annotation.made_at or post.made_at
    if post.state not in EMPTY:
        post.relation, post.text = annotation.relation, posting.publishable(annotation.text)
        post.edited_at = annotation.edited_at
        post.author_name = " ".join(posting.publishable(annotation.author[:LONGEST_NAME]).split())
        cites = passage_for(annotation.cites) if annotation.cites else None
        if not post.text and not cites:
            raise TownVoiceError("it has no text.")
    if known:
        on = known.parent or known.passage
    else:
        on = Post.objects.filter(iri=annotation.target.source).first() or passage_for(annotation.target)
    posting.keep(posting.placed(post, on, cites))
    return True


def _update(post: Post, annotation: Annotation, publish: bool) -> bool:
    """Give an imported post its writer's later words, or publish one that waits. Say if it changed."""
    if post.author or post.state in EMPTY or annotation.state != State.PUBLISHED:
        return False
    before = (post.state, post.edited_at)
    if annotation.edited_at and annotation.edited_at > (post.edited_at or post.made_at):
        if not (text := posting.publishable(annotation.text)) and not post.cites:
            raise TownVoiceError("it has no text.")
        post.relation, post.edited_at = annotation.relation, annotation.edited_at
        mask_quotations(post, text)
        if post.state == State.PUBLISHED:
            post.state = State.WAITING
    if publish and post.state == State.WAITING and post.edited_at == annotation.edited_at:
        post.state = State.PUBLISHED
    if is_changed := (post.state, post.edited_at) != before:
        post.save()
    return is_changed
