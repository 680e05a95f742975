"""The log of corrections, played over the original turns. No database here: workers run it too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from townvoice.meeting import Turn
from townvoice.revision.anchors import Anchor
from townvoice.revision.words import Alignment, Words, overlap, token_spans, tokens

HIDING = ("withhold", "redact")


@dataclass(frozen=True, slots=True)
class Edit:
    id: int
    action: str
    anchor: Anchor
    value: str = ""


@dataclass
class Replay:
    words: Words
    origins: list[int]  # each word's place among the words as first read
    marks: list[tuple[Edit, range]] = field(default_factory=list)  # where each edit now lies
    lost: set[int] = field(default_factory=set)

    def marked(self, *actions: str) -> list[tuple[Edit, range]]:
        return [(edit, passage) for edit, passage in self.marks if edit.action in actions and passage]


def replay(turns: Sequence[Turn], edits: Sequence[Edit]) -> Replay:
    words = Words(turns)
    state = Replay(words, list(range(len(words.tokens))))
    for edit in edits:
        passage = edit.anchor.find(state.words)
        if not passage:
            state.lost.add(edit.id)
            if edit.action in HIDING:
                state.marks.append((edit, edit.anchor.surroundings(state.words)))
            continue
        state.marks.append((edit, passage))
        if edit.action in REWRITES:
            _rewrite(state, edit, passage)
    return state


def covered_turns(words: Words, passage: range) -> list[int]:
    """The turns that lie mostly inside a passage or, if none does, the one that holds most of it."""
    inside = {turn: len(overlap(passage, words.of_turns(turn, turn))) for turn in words.turns_of(passage)}
    mostly = [turn for turn, count in inside.items() if 2 * count >= len(words.of_turns(turn, turn))]
    return mostly or sorted(inside, key=inside.__getitem__)[-1:]


def _rewrite(state: Replay, edit: Edit, passage: range) -> None:
    old = state.words
    touched = old.turns_of(passage)
    fresh = [turn for turn in REWRITES[edit.action](old, passage, edit.value) if turn.text.strip()]
    state.words = new = Words([*old.turns[: touched.start], *fresh, *old.turns[touched.stop :]])
    if edit.action != "words":
        return
    region, growth = old.of_turns(touched[0], touched[-1]), len(new.tokens) - len(old.tokens)
    base = region.start
    alignment = Alignment(old.tokens[base : region.stop], new.tokens[base : region.stop + growth])

    def carry(mark: range) -> range:
        if mark.stop <= base:
            return mark
        if mark.start >= region.stop:
            return range(mark.start + growth, mark.stop + growth)
        inner = alignment.carry(range(mark.start - base, mark.stop - base))
        start = mark.start if mark.start < base else base + inner.start
        return range(start, mark.stop + growth if mark.stop > region.stop else base + inner.stop)

    state.marks = [(marked, carry(mark)) for marked, mark in state.marks]
    sources, origins, source = {after: before for before, after in alignment.kept.items()}, [], 0
    for word in range(len(region) + growth):
        source = sources.get(word, source)
        origins.append(state.origins[base + source])
    state.origins[base : region.stop] = origins


def _reword(words: Words, passage: range, replacement: str) -> list[Turn]:
    turns = []
    for at, start, end in words.spans(passage):
        turn = words.turns[at]
        turns.append(_with_text(turn, (turn.text[:start] + replacement + turn.text[end:]).strip()))
        replacement = ""
    return turns


def _with_text(turn: Turn, text: str) -> Turn:
    """The clock keeps the points whose words are unchanged."""
    kept = Alignment(tokens(turn.text), tokens(text)).kept
    before, after = token_spans(turn.text), token_spans(text)
    moved = {before[old][0]: after[new][0] for old, new in kept.items()}
    return replace(turn, text=text, clock=tuple((moved[at], time) for at, time in turn.clock if at in moved))


def _split(words: Words, passage: range, speaker: str) -> list[Turn]:
    """Cut before the passage. The second half is someone else's, unless `speaker` says whose."""
    _, cut, _ = words.spans(passage)[0]
    turn, *rest = (words.turns[touched] for touched in words.turns_of(passage))
    if not turn.text[:cut].strip():
        return [turn, *rest]
    moment = turn.time_at(cut)
    first = replace(
        turn, text=turn.text[:cut].rstrip(), end=moment, clock=tuple(p for p in turn.clock if p[0] < cut)
    )
    clock = tuple((at - cut, time) for at, time in turn.clock if at >= cut)
    second = replace(
        turn, text=turn.text[cut:], start=moment, speaker=speaker or None, clock=clock, opening=1.0
    )
    return [first, second, *rest]


def _join(words: Words, passage: range, _: str) -> list[Turn]:
    parts = [words.turns[at] for at in words.turns_of(passage)]
    clock: list[tuple[int, float]] = []
    offset = 0
    for part in parts:
        points = part.clock or (() if part.start is None else ((0, part.start),))
        clock += [(offset + at, time) for at, time in points]
        offset += len(part.text) + 1
    longest = max(parts, key=lambda part: len(part.text))
    text = " ".join(part.text for part in parts)
    first, last = parts[0], parts[-1]
    return [
        replace(
            longest, text=text, start=first.start, end=last.end, clock=tuple(clock), opening=first.opening
        )
    ]


REWRITES: dict[str, Callable[[Words, range, str], list[Turn]]] = {
    "words": _reword,
    "split": _split,
    "join": _join,
}
