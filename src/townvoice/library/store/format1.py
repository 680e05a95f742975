"""Converts what release 0.1 stored, for the migrations. Its fixes and posts quoted their words.

Each is searched for one last time, just as that release did, and given permanent places.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from townvoice.meeting import Meeting, Segment, Turn
from townvoice.revision import making
from townvoice.revision.anchors import Anchor
from townvoice.revision.fixes import HIDING, LABELS, Fix
from townvoice.revision.replay import revise
from townvoice.revision.revised import Revised
from townvoice.revision.rewording import reword
from townvoice.revision.settling import remark_of
from townvoice.revision.words import overlap, spellings, tokens

ABOUT_A_REMARK = ("name", "topic", "withhold", "verify")
SURROUNDING_WORDS = 100  # were hidden on each side of a redaction whose words could not be found


def original_meeting(packed: bytes) -> Meeting:
    """Return the words as first read, with the turns that the model then made of them."""
    stored = json.loads(zlib.decompress(packed))
    turns = tuple(
        Turn(turn["text"], turn["start"], turn["end"], turn["speaker"], tuple(map(tuple, turn["clock"])))
        for turn in stored["turns"]
    )
    segments = tuple(Segment(**segment) for segment in stored["segments"])
    return Meeting(stored["name"], segments, stored["language"], stored["origin"], turns)


def heard_names(packed: bytes) -> list[str | None]:
    """Return the name that the model gave each remark."""
    return [remark["name"] for remark in json.loads(zlib.decompress(packed))]


def converted_log(original: Meeting, entries: Sequence[Any]) -> tuple[list[Fix], Revised]:
    """Return a fix for each row of the log, and the words as they stand after those not undone."""
    original = replace(original, segments=())
    fixes, revised = [], revise(original, ())[1]
    for number, entry in enumerate(entries):
        fixes.append(fix := _converted(revised, entry, number))
        if not entry.undone_at and fix.action in ("words", "split", "join"):
            revised = revise(original, [*revised.fixes, fix])[1]
    return fixes, revised


def as_shown(revised: Revised, rows: Sequence[Any]) -> Revised:
    """Return the same words, cut and labelled as the stored turns are."""
    turns, edges, word = [], [], 0
    for row in rows:
        speaker = revised.turns[revised.turn_at(word)].speaker
        turns.append(
            Turn(row.original, row.start, row.end, speaker, section=row.section, role=row.role, kind=row.kind)
        )
        edges.append(revised.edge_at(word))
        word += len(tokens(row.original))
    return Revised(turns, edges, revised.fixes)


def settled(
    fixes: Sequence[Fix], entries: Sequence[Any], shown: Revised, remarks: Sequence[Any]
) -> Iterator[Fix]:
    """Yield the fixes again, with each that is about a remark settling its extent as it is now shown."""
    extents = [shown.of_turns(remark.turns[0], remark.turns[-1]) for remark in remarks]
    typed: set[int] = set()
    for fix, entry in zip(fixes, entries, strict=True):
        words = (
            shown.positions(fix.passages[0]) if fix.action in ABOUT_A_REMARK and fix.passages else range(0)
        )
        touched = [at for at, extent in enumerate(extents) if overlap(words, extent)]
        if not touched:
            yield fix
            continue
        at = max(touched, key=lambda each: len(overlap(words, extents[each])))
        row = remarks[at]
        made = making.about_remark(shown, fix.action, row.turns, fix.value)
        if fix.action == "name" and not entry.undone_at:
            typed.add(at)
            row.original_name = fix.value or None
        elif fix.action == "withhold":  # a remark that had grown since was withheld whole
            whole = range(
                min(words.start, extents[touched[0]].start), max(words.stop, extents[touched[-1]].stop)
            )
            made = replace(made, passages=(shown.passage_around(whole),), value=row.original_name or "")
        elif (
            fix.action == "verify"
            and tokens(entry.anchor["quote"]) == shown.tokens[extents[at].start : extents[at].stop]
        ):
            remark = replace(remark_of("", shown.turns, row.turns), name=row.original_name)
            made = making.verify(shown, remark, name_is_typed=at in typed)
        yield made


def labelled_turns(shown: Revised, runs: Sequence[dict[str, Any]]) -> list[Any]:
    """Return a labelling's runs in the form of `Labelling.turns`."""
    labels = [{"section": "other", "role": "other"} for _ in shown.turns]
    for run in runs:
        for turn in shown.covered_turns(Anchor(**run["anchor"]).find(shown)):
            labels[turn][run["field"]] = run["value"]
    return [(shown.passage_of_turns(at, at), own["section"], own["role"]) for at, own in enumerate(labels)]


def _converted(revised: Revised, entry: Any, number: int) -> Fix:
    """Return one entry of a release 0.1 log as a fix with permanent places, finding its quotation first."""
    anchor = Anchor(**entry.anchor)
    if not (words := anchor.find(revised)):
        if entry.action not in HIDING:
            return Fix(entry.action, value=entry.value, lost=True)
        return Fix(entry.action, (revised.passage_around(_surroundings(revised, anchor)),))
    turns = revised.turns_of(words)
    if entry.action == "words":
        typed = list(spellings(entry.value))
        if typed and not revised.spellings[words.start].startswith(" "):
            typed[0] = typed[0].lstrip()
        return reword(revised, [(words, typed)], number)
    if entry.action == "split":
        return Fix(
            "split", (revised.passage_around(words),) * (words.start not in revised.starts), entry.value
        )
    if entry.action == "join":
        return Fix("join", tuple(making.seam_before(revised, revised.starts[turn]) for turn in turns[1:]))
    if entry.action == "redact":
        return making.redact(revised, revised.spans(words))
    if entry.action in LABELS:
        covered = revised.covered_turns(words)
        return making.about_turns(revised, entry.action, entry.value, covered[0], covered[-1])
    return Fix(entry.action, (revised.passage_around(words),), entry.value)


def _surroundings(revised: Revised, anchor: Anchor) -> range:
    """Return the turns around where a quotation should have been, which are hidden if it cannot be found."""
    place = min(anchor.position or 0, len(revised.tokens) - 1)
    around = range(place, place + 1)
    if anchor.seconds is not None:
        begun = [
            at
            for at, turn in enumerate(revised.turns)
            if turn.start is not None and turn.start <= anchor.seconds
        ]
        around = revised.of_turns(begun[-1], begun[-1]) if begun else around
    reach = len(tokens(anchor.quote)) + SURROUNDING_WORDS
    near = revised.turns_of(revised.clip(around.start - SURROUNDING_WORDS, around.stop + reach))
    return revised.of_turns(near[0], near[-1])
