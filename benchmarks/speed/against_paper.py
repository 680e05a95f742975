"""`extract` on three hours, beside the stages that PublicSpeak runs on its own machine.

    python -m benchmarks.speed.against_paper ../shared/data --psl PYTHON --torch PYTHON

The first Python needs pslpython 2.3.3 and `java` on the path, and the second torch and transformers.

The paper's side is RoBERTa-large over every utterance, and then Java PSL with the authors' rules and weights.
Its requests to GPT-4 are left out, and so are starting PyTorch and loading the network. Our side is the whole
command. The utterances are TownVoice's turns, and its labels stand in for GPT-4's and RoBERTa's answers.
"""

import argparse
import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import townvoice
from benchmarks.paper_atoms import OBSERVED, TARGETS, Split, load_program
from benchmarks.psl_vs_java import Clock, find_jar, java_run
from benchmarks.speed.commands import RUNS
from benchmarks.speed.timing import command
from benchmarks.stopwatch import Stopwatch
from townvoice import remarks
from townvoice.meeting import Turn

DIARIZED_THREE_HOURS = "towns/portland-or_2026-04-22_speakers.csv"
TYPES = {"comment": "PC", "hearing": "PH", "other": "Other"}
PHRASES = {"CommentPhrase": "public comment", "HearingPhrase": "public hearing", "NamePhrase": "my name is"}
LONG_UTTERANCE, MANY_UTTERANCES = 50, 10


def paper_atoms(turns: Sequence[Turn]) -> dict[str, list[tuple[object, ...]]]:
    """Return the rows of each of the authors' files of atoms, less the meeting's column."""
    voices = list(dict.fromkeys(turn.speaker for turn in turns))
    speakers, own_turns = [f"S{voices.index(turn.speaker)}" for turn in turns], defaultdict(list)
    for speaker, turn in zip(speakers, turns, strict=True):
        own_turns[speaker].append(len(turn.text.split()) > LONG_UTTERANCE)

    def labels(field: str) -> list[tuple[object, ...]]:
        return [
            (at, name, int(getattr(turn, field) == kind))
            for at, turn in enumerate(turns)
            for kind, name in TYPES.items()
        ]

    observed = {
        "Spoken": [(at, speaker, 1) for at, speaker in enumerate(speakers)],
        "Precedes": [(*pair, 1) for pair in pairwise(range(len(turns)))],
        "First": [(0,)],
        "LongUtterRatio": [(speaker, sum(long) / len(long)) for speaker, long in own_turns.items()],
        "HighCount": [(speaker, int(len(own) >= MANY_UTTERANCES)) for speaker, own in own_turns.items()],
        "LowCount": [(speaker, int(len(own) < MANY_UTTERANCES)) for speaker, own in own_turns.items()],
        "SectionGPT": labels("section"),
        "CommentTypeLLM": labels("kind"),
    }
    for name, phrase in PHRASES.items():
        observed[name] = [(at, int(phrase in turn.text.lower())) for at, turn in enumerate(turns)]
    types = [(at, name) for at in range(len(turns)) for name in TYPES.values()]
    roles = [(speaker, role) for speaker in own_turns for role in ("public", "other")]
    targets = {"Section": types, "CommentType": types, "SpeakerType": roles}
    files = {stem: observed[name] for name, (stem, _) in OBSERVED.items()}
    return files | {f"{stem}_target": targets[name] for name, stem in TARGETS.items()}


def time_java(turns: Sequence[Turn], data: Path, python: str) -> Stopwatch:
    with tempfile.TemporaryDirectory() as folder:
        for stem, rows in paper_atoms(turns).items():
            lines = ("\t".join(map(str, ("meeting", *row))) + "\n" for row in rows)
            Path(folder, f"{stem}.txt").write_text("".join(lines), encoding="utf-8")
        atoms, spent = Split(Path(folder), {}, {}), Clock()
        with java_run(find_jar(python), atoms, load_program(data, "AA"), spent, learn=False):
            return spent


def time_roberta(turns: Sequence[Turn], python: str) -> Stopwatch:
    peer, texts = Path(__file__).with_name("roberta_peer.py"), json.dumps([turn.text for turn in turns])
    return Stopwatch(**json.loads(subprocess.check_output([python, "-P", peer], input=texts, text=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--psl", required=True, help="a Python that has pslpython")
    parser.add_argument("--torch", required=True, help="a Python that has torch and transformers")
    parser.add_argument("--transcript", type=Path, help="another meeting")
    options = parser.parse_args()
    transcript = options.transcript or options.data / DIARIZED_THREE_HOURS
    turns = remarks.find_remarks(townvoice.read(transcript)).turns
    print(f"{sum(len(turn.text.split()) for turn in turns):,} words in {len(turns)} utterances", flush=True)
    ours = min(command("extract", transcript) for _ in range(RUNS))
    java, roberta = time_java(turns, options.data, options.psl), time_roberta(turns, options.torch)
    for name, spent in (("townvoice extract", ours), ("Java PSL", java), ("RoBERTa-large's shape", roberta)):
        print(f"{name:<24}{spent.wall:8.2f} s wall{spent.cpu:8.2f} s CPU")
    wall, cpu = (java.wall + roberta.wall) / ours.wall, (java.cpu + roberta.cpu) / ours.cpu
    print(f"The paper's stages take {wall:.1f} times as long, and {cpu:.1f} times the CPU.")


if __name__ == "__main__":
    main()
