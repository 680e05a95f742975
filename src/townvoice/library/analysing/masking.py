"""The one published view: what is hidden in each turn, and each remark as the public may read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from townvoice import names, privacy
from townvoice.meeting import CUT, Remark
from townvoice.revision.replay import REWRITES, Replay
from townvoice.revision.words import overlap, tokens

Masks = Sequence[Sequence[int]]  # [start, end] pairs

NEAR_WORDS = 40  # greetings and a "Can you hear me?" often come between the call and the remark
UNNAMED = frozenset({"speaker", "public", "resident", "caller", "audience", "unknown"})

_name_spans = lru_cache(maxsize=16384)(names.name_spans)  # every later fix masks the same names again


@dataclass(frozen=True, slots=True)
class PublishedRemark:
    remark: Remark
    first_word: int
    last_word: int
    withheld: bool
    verified: bool
    corrected: bool


def excerpt(text: str, masks: Masks, start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with its masks in place."""
    if not masks:
        return text[start:end]
    end = len(text) if end is None else end
    inside = [(max(a, start) - start, min(b, end) - start) for a, b in masks if a < end and b > start]
    return privacy.withhold(text[start:end], inside)


def blanked(text: str, masks: Masks) -> str:
    """Spaces in place of what is hidden, so that offsets hold."""
    for start, end in masks:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def turn_masks(state: Replay, remarks: Sequence[Remark]) -> list[list[tuple[int, int]]]:
    words = state.words
    masks = [list(spans) for spans in _private_spans(tuple(turn.text for turn in words.turns))]
    hidden = [passage for _, passage in state.marked("withhold", "redact")]
    # A remark that has grown since it was withheld is withheld whole.
    withheld = [remark for remark in remarks if _touches(state, remark, "withhold")]
    hidden += [_extent(state, remark) for remark in withheld]
    for passage in hidden:
        for turn, start, end in words.spans(passage):
            masks[turn].append((start, end))
    for _, passage in state.marked("withhold"):
        # By the passage, since it stays withheld when it is no longer taken for a remark.
        own = [remark for remark in withheld if overlap(passage, _extent(state, remark))]
        whole = [passage, *(_extent(state, remark) for remark in own)]
        turns = words.turns_of(range(min(part.start for part in whole), max(part.stop for part in whole)))
        for turn, span in _speakers_name(state, turns):
            masks[turn].append(span)
    return [sorted(set(spans)) for spans in masks]


def publish_remark(state: Replay, masks: Sequence[Masks], remark: Remark) -> PublishedRemark:
    """With editors' names and topics applied, and nothing hidden left in its text, gist, name or speaker."""
    for edit, passage in state.marked("name", "topic"):
        shared = len(overlap(passage, _extent(state, remark)))
        if 2 * shared > min(len(passage), len(_extent(state, remark))):
            if edit.action == "name":
                remark = replace(remark, name=edit.value or None)
            else:
                remark = replace(remark, topic=edit.value, topic_confidence=1.0, runner_up=None)
    text, spans = _joined(state, masks, remark)
    gist_at = text.find(remark.gist) if remark.gist else -1
    gist = None if spans else remark.gist
    if remark.gist and gist_at >= 0:
        gist = excerpt(text, spans, gist_at, gist_at + len(remark.gist))
    name = None if _gives_away(state, masks, remark, remark.name) else remark.name
    speaker = None if _gives_away(state, masks, remark, remark.speaker) else remark.speaker
    remark = replace(remark, text=excerpt(text, spans), gist=gist, name=name, speaker=speaker)
    withheld = _touches(state, remark, "withhold")
    if withheld:
        remark = replace(remark, text=privacy.MASK, gist=None, name=None, speaker=None)
    extent = _extent(state, remark)
    return PublishedRemark(
        remark,
        state.origins[extent[0]],
        state.origins[extent[-1]],
        withheld,
        verified=any(overlap(passage, extent) == extent for _, passage in state.marked("verify")),
        corrected=_touches(state, remark, "section", "role", "kind", "name", "topic", *REWRITES),
    )


@lru_cache(maxsize=4)  # most of an editor's fixes leave the words as they are
def _private_spans(texts: tuple[str, ...]) -> list[list[tuple[int, int]]]:
    return privacy.spans_by_turn(texts)


def _speakers_name(state: Replay, own: range) -> Iterator[tuple[int, tuple[int, int]]]:
    """Wherever the meeting names whoever spoke these turns, as heard, as labelled or as an editor typed."""
    turns, extent = state.words.turns, state.words.of_turns(own[0], own[-1])
    near = state.words.turns_of(state.words.clip(extent.start - NEAR_WORDS, extent.stop + NEAR_WORDS // 4))
    call = " ".join(turn.text for turn in turns[near.start : own.start])
    heard = names.speaker_name(call, state.words.text(extent))
    typed = [edit.value for edit, passage in state.marked("name") if overlap(passage, extent)]
    label = turns[own[0]].speaker or ""
    called = names.name_called(call)  # perhaps someone further down the list, so not trusted far
    known = " ".join([heard or called, *typed, label if _is_a_name(label) else ""])
    for at, turn in enumerate(turns):
        spellings = f"{known} {called}" if at in near else known
        yield from ((at, span) for span in _name_spans(turn.text, spellings, nearby=at in near))


def _is_a_name(label: str) -> bool:
    parts = tokens(label)
    return len(parts) > 1 and not any(part[-1].isdigit() or part in UNNAMED for part in parts)


def _extent(state: Replay, remark: Remark) -> range:
    return state.words.of_turns(remark.turns[0], remark.turns[-1])


def _touches(state: Replay, remark: Remark, *actions: str) -> bool:
    own = [state.words.of_turns(turn, turn) for turn in remark.turns]
    return any(overlap(passage, part) for _, passage in state.marked(*actions) for part in own)


def _joined(state: Replay, masks: Sequence[Masks], remark: Remark) -> tuple[str, list[tuple[int, int]]]:
    text, spans = "", []
    for previous, turn in zip((None, *remark.turns), remark.turns, strict=False):
        if previous is not None:
            text += " " if turn == previous + 1 else f" {CUT} "
        spans += [(len(text) + start, len(text) + end) for start, end in masks[turn]]
        text += state.words.turns[turn].text
    return text, spans


def _gives_away(state: Replay, masks: Sequence[Masks], remark: Remark, name: str | None) -> bool:
    """Whether a name holds a word that is redacted, or heard only under a mask, in the remark or its call."""
    parts = {token for token in tokens(name or "") if token.isalpha()} - {"speaker"}
    near = range(max(remark.turns[0] - 1, 0), remark.turns[-1] + 1)
    if not parts or not any(masks[turn] for turn in near):
        return False
    words = state.words
    hidden: set[str] = set()
    for _, passage in state.marked("redact"):
        inside = overlap(passage, words.of_turns(near[0], near[-1]))
        hidden.update(words.tokens[inside.start : inside.stop])
    own = words.of_turns(remark.turns[0], remark.turns[-1])
    shown = {token for turn in near for token in tokens(blanked(words.turns[turn].text, masks[turn]))}
    return bool(parts & (hidden | (set(words.tokens[own.start : own.stop]) - shown)))
