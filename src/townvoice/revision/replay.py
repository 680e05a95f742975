"""Plays a log of fixes over a transcript: corrects its words, and cuts its turns where people have."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from townvoice.meeting import Meeting, Segment, Turn
from townvoice.revision.fixes import LABELS, Fix, changes_in_force
from townvoice.revision.places import START, Place, edge_between, is_typed, original_position
from townvoice.revision.revised import Revised, present_places
from townvoice.revision.words import LETTER, Words, token_count, token_spans


def revise(meeting: Meeting, fixes: Sequence[Fix]) -> tuple[Meeting, Revised]:
    """Return the meeting with its segments and turns corrected, and the places of its words.

    The meeting must have turns, which hold the same words as its segments.
    """
    text = _Corrected(meeting, fixes)
    speakers = _cuts(text.as_read, fixes)
    edges = text.edges(sorted(speakers))
    turns = [
        text.turn(range(first, stop), speakers.get(edges[first]))
        for first, stop in pairwise([*edges, len(text.places)])
    ]
    segments = text.segments(meeting.segments) if text.changes and meeting.segments else meeting.segments
    return replace(meeting, segments=segments, turns=tuple(turns)), Revised(turns, [*edges.values()], fixes)


def _cuts(as_read: Words, fixes: Sequence[Fix]) -> dict[Place, str | None]:
    """Return where turns begin. Where an editor has split one, the value is who speaks next, or ""."""
    cuts: dict[Place, str | None] = {(start,): None for start in as_read.starts[:-1]}
    for fix in fixes:
        if fix.action == "join":
            for seam in fix.passages:
                cuts = {place: speaker for place, speaker in cuts.items() if not seam.holds(place)}
        elif fix.action == "split":
            cuts |= {passage.start: fix.value for passage in fix.passages}
        # A passage that an editor labelled keeps its edges, wherever a later model would cut.
        for passage in fix.passages if fix.action in LABELS else [run.passage for run in fix.settled]:
            cuts.setdefault(passage.start, None)
            cuts.setdefault(passage.stop, None)
    return {START: None} | cuts


class _Corrected:
    """The corrected words, before they are cut into turns or segments."""

    def __init__(self, meeting: Meeting, fixes: Sequence[Fix]) -> None:
        self.as_read, self.changes = Words(meeting.turns), changes_in_force(fixes)
        self.is_spaced = meeting.language != "ja"
        self.places = present_places(len(self.as_read.tokens), self.changes)
        self.typed: Mapping[Place, str] = dict(word for change in self.changes for word in change.added)
        changed = (word.place for change in self.changes for word in (*change.removed, *change.added))
        self.changed_turns = {self.as_read.turn_at(original_position(place)) for place in changed}

    def spelling(self, position: int) -> str:
        """Return a corrected word as it is written, with the space before it."""
        place = self.places[position]
        return self.typed[place] if is_typed(place) else self.as_read.spellings[original_position(place)]

    def edges(self, cuts: Sequence[Place]) -> dict[int, Place]:
        """Return the cuts by the position of the word after each, moving any that falls inside a word."""
        edges: dict[int, Place] = {}
        for cut in cuts:
            at = wanted = bisect_left(self.places, cut)
            while self.is_spaced and 0 < at < len(self.places) and not self.spelling(at).startswith(" "):
                at += 1
            if at == wanted < len(self.places):
                edges[at] = cut
            elif at < len(self.places):
                edges.setdefault(at, edge_between(self.places[at - 1], self.places[at]))
        return edges | {0: START} if self.places else {}

    def text(self, words: range) -> str:
        parts = [self.spelling(at) for at in words]
        for at in range(1, len(parts)):
            # An undone fix may leave two words side by side that never were.
            if LETTER.match(parts[at]) and LETTER.match(parts[at - 1][-1]):
                parts[at] = f" {parts[at]}"
        return "".join(parts).strip()

    def turn(self, words: range, speaker: str | None) -> Turn:
        """Return the turn made of these words. A `speaker` that is not None replaces the transcript's."""
        as_read, places = self.as_read, self.places[words.start : words.stop]
        origins = range(original_position(places[0]), original_position(places[-1]) + 1)
        sources = as_read.turns_of(origins)
        whole = as_read.of_turns(sources[0], sources[-1])
        made = max((as_read.turns[at] for at in sources), key=lambda turn: len(turn.text))
        if len(sources) > 1 or origins != whole or sources[0] in self.changed_turns:
            text = self.text(words)
            before = original_position(self.places[words.start - 1]) if words.start else -1
            after = (
                original_position(self.places[words.stop]) if words.stop < len(self.places) else whole.stop
            )
            start = as_read.turns[sources[0]].start if before < whole.start else as_read.seconds(origins[0])
            end = as_read.turns[sources[-1]].end if after >= whole.stop else as_read.seconds(after)
            made = replace(made, text=text, start=start, end=end, clock=self._clock(places, text, sources))
        return made if speaker is None else replace(made, speaker=speaker or None)

    def _clock(self, places: Sequence[Place], text: str, sources: range) -> tuple[tuple[int, float], ...]:
        """Return the known times of the turns that a corrected turn came from, at its words' new offsets."""
        clock = {}
        for source in sources:
            turn = self.as_read.turns[source]
            for offset, seconds in [*([] if turn.start is None else [(0, turn.start)]), *turn.clock]:
                word = bisect_right(token_spans(turn.text), offset, key=lambda span: span[1])
                at = bisect_left(places, (self.as_read.starts[source] + word,))
                if 0 < at < len(places):
                    clock[token_spans(text)[at][0]] = seconds
        return tuple(clock.items())

    def segments(self, segments: Sequence[Segment]) -> tuple[Segment, ...]:
        """Return the transcript's segments with their words corrected."""
        starts = [0, *accumulate(token_count(segment.text) for segment in segments)]
        edges = list(self.edges([(start,) for start in starts[:-1]]))
        changed = {word for turn in self.changed_turns for word in self.as_read.of_turns(turn, turn)}
        corrected = []
        for first, stop in pairwise([*edges, len(self.places)]):
            origin = original_position(self.places[first])
            segment = segments[bisect_right(starts, origin) - 1]
            if not changed.isdisjoint(range(origin, original_position(self.places[stop - 1]) + 1)):
                segment = replace(segment, text=self.text(range(first, stop)))
            corrected.append(segment)
        return tuple(corrected)
