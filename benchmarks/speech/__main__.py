"""Speed and accuracy of transcription: `python -m benchmarks.speech DATA`. See docs/speed.md."""

import argparse
import json
import tempfile
import wave
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from faster_whisper import decode_audio

from benchmarks.speech import scores
from benchmarks.speech.misheard import print_hidden_remarks
from benchmarks.speech.running import measure, townvoice
from benchmarks.speech.script import COMMENTS, script
from benchmarks.speech.splice import RATE, splice, write_wav
from townvoice.hub import fetch_model
from townvoice.spans import overlap
from townvoice.speech import Options
from townvoice.speech.audio import decode, open_recording
from townvoice.speech.convert import whisper_folder
from townvoice.speech.journal import Journal
from townvoice.speech.networks import Segmenter, load_embedder
from townvoice.speech.speakers import diarize
from townvoice.speech.voices import Talk

HERE = Path(__file__).parent


def spliced(given: argparse.Namespace) -> None:
    """Against WhisperX on the spliced meeting."""
    recording, ours, theirs = (given.work / name for name in ("spliced.wav", "ours.json", "whisperx.json"))
    utterances = splice(given.data, recording, tuning=given.tuning)
    texts, seconds = [utterance.text for utterance in utterances], utterances[-1].end
    truth = [(*span, utterance.speaker) for utterance in utterances for span in utterance.voiced]
    once = {utterance.speaker for utterance in utterances if utterance.text is None}
    print(f"{seconds / 60:.1f} minutes, {len({speaker for *_, speaker in truth})} speakers")

    def report(name: str, cpu: float, segments: list[dict]) -> None:
        text = " ".join(segment["text"] for segment in segments)
        rate = scores.word_error_rate(texts, text)
        print(f"{name}: {cpu / seconds:.3f} CPU s per second, WER {rate:.2%}, {len(text.split())} words")

    folder = whisper_folder(given.whisper)
    cost = townvoice("transcribe", recording, *_models(given), output=ours)
    segments = json.loads(ours.read_text())["segments"]
    report(f"TownVoice, whole command ({cost})", cost.cpu, segments)
    found = [(segment["start"], segment["end"], segment["speaker"]) for segment in segments]
    invented = sum(not any(u.start < end and start < u.end for u in utterances) for start, end, _ in found)
    print(f"  DER of the transcript's segments {scores.describe(scores.diarization_errors(truth, found))}")
    print(f"  one-time speakers kept distinct: {scores.kept_distinct(truth, found, once)} of {len(once)}")
    print(f"  speakers found: {len({who for *_, who in found})}; segments where nobody spoke: {invented}")
    if given.peer:
        whole = measure([given.peer, HERE / "whisperx_peer.py", folder, recording, theirs, Options().threads])
        result = json.loads(theirs.read_text())
        stage = f"{result['cpu']:.1f} CPU s, {result['wall']:.1f} s wall, peak {whole.gigabytes:.2f} GB"
        report(f"WhisperX, transcription stage alone ({stage})", result["cpu"], result["segments"])
        print(f"CPU ratio: {cost.cpu / result['cpu']:.2f}")


def ami(given: argparse.Namespace) -> None:
    """Diarization of AMI's 30-second excerpts. Those named trn were used for tuning."""
    truths = defaultdict(list)
    for line in (given.data / "audio/ami/ref.rttm").read_text().splitlines():
        _, name, _, start, seconds, _, _, speaker, *_ = line.split()
        truths[name].append((float(start), float(start) + float(seconds), speaker))
    errors: dict[str, Counter[str]] = defaultdict(Counter)
    for name, truth in truths.items():
        talks = _diarize(given.data / f"audio/ami/{name}.flac", given.embedder)
        for group in ("all", "tuning" if name.startswith("trn") else "held out"):
            errors[group] += scores.diarization_errors(truth, talks)
    for group, counts in errors.items():
        print(f"DER, {group}: {scores.describe(counts)}")


def changes(given: argparse.Namespace) -> None:
    """Changes of speaker in the spliced meeting, with no embedder."""
    utterances = splice(given.data, given.work / "spliced.wav", tuning=given.tuning)

    def speaker(talk: Talk) -> str:
        return max(utterances, key=lambda said: overlap((said.start, said.end), talk[:2])).speaker

    talks = pairwise(_diarize(given.work / "spliced.wav", "none"))
    marked = Counter(speaker(one) != speaker(other) for one, other in talks if one.speaker != other.speaker)
    real = sum(one.speaker != other.speaker for one, other in pairwise(utterances))
    print(f"{marked[True]} of {real} marked, and {marked[False]} false marks")


def public(given: argparse.Namespace) -> None:
    """`extract` on a recording, against `transcribe` and then `extract`, on the scripted meeting."""
    recording, transcript, full, quick = (
        given.work / name for name in ("scripted.wav", "scripted.json", "full.json", "quick.json")
    )
    if not recording.exists():
        _speak(given, recording)
    costs = [
        townvoice("transcribe", recording, *_models(given), output=transcript),
        townvoice("extract", transcript, "--format", "json", output=full),
        townvoice("extract", recording, *_models(given), "--format", "json", output=quick),
    ]
    print(f"transcribe: {costs[0]}\nextract from that transcript: {costs[1]}\nextract alone: {costs[2]}")
    print(f"CPU ratio, transcribe over extract alone: {costs[0].cpu / costs[2].cpu:.2f}")
    for name, file in (("from the transcript", full), ("from the recording", quick)):
        remarks = json.loads(file.read_text())
        said = " ".join(remark["text"] for remark in remarks)
        rate = scores.word_error_rate([words for *_, words in COMMENTS], said)
        print(f"{name}: {len(remarks)} remarks of {len(COMMENTS)}, WER {rate:.1%}")
        print("  ", [(row["kind"], round(row["start"]), round(row["end"]), row["name"]) for row in remarks])


def draft(given: argparse.Namespace) -> None:
    """Remarks that misheard words would hide from the accurate model. It needs the folds' models."""
    print_hidden_remarks(given.data)


def memory(given: argparse.Namespace) -> None:
    """Peak memory by length. Speech is sparse, to save time: the tuning meeting once an hour, then hiss."""
    source, recording = given.work / "tuning.wav", given.work / "long.wav"
    splice(given.data, source, tuning=True)
    for hours in (1, 4):
        hour = np.random.default_rng(4).integers(-30, 30, 3600 * RATE, "<i2")
        speech = decode_audio(str(source))
        hour[: len(speech)] = speech * 32767
        with wave.open(str(recording), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            for _ in range(hours):
                file.writeframes(hour.tobytes())
        cost = townvoice("transcribe", recording, *_models(given), output=given.work / "long.json")
        print(f"{hours} h: {cost}")
    recording.unlink()


def _models(given: argparse.Namespace) -> list[str]:
    return ["--whisper", given.whisper, "--embedder", given.embedder]


def _diarize(path: Path, embedder: str) -> list[Talk]:
    threads, journal = Options().threads, Journal(path)
    with open_recording(path) as container, tempfile.TemporaryFile() as scratch:
        audio = decode(path, container, scratch, lambda *_: None)
        talks = diarize(audio, Segmenter(threads), load_embedder(embedder, threads), journal, lambda *_: None)
    journal.discard()
    return talks


def _speak(given: argparse.Namespace, recording: Path) -> None:
    if not given.peer:
        raise SystemExit("The scripted meeting needs --peer, a Python that has piper-tts.")

    def voice_file(voice: str) -> str:
        file = f"en/{voice.replace('-', '/')}/{voice}.onnx"
        return str(fetch_model("rhasspy/piper-voices", [file, f"{file}.json"]) / file)

    lines, random = script(), np.random.default_rng(4)
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder) / "lines.json"
        listed.write_text(json.dumps([(voice_file(voice), speed, text) for (voice, speed), text in lines]))
        measure([given.peer, HERE / "piper_peer.py", listed, folder])
        spoken = [decode_audio(f"{folder}/{number}.wav") for number in range(len(lines))]
    voices = {voice for voice, *_ in COMMENTS}
    heard = sum(len(samples) for samples, (voice, _) in zip(spoken, lines, strict=True) if voice in voices)
    samples = np.concatenate([np.pad(line, (int(random.uniform(0.4, 1.5) * RATE), 0)) for line in spoken])
    write_wav(recording, samples / 2 + random.normal(0, 0.002, len(samples)))
    print(f"{len(samples) / RATE / 60:.1f} minutes, of which the public has {heard / len(samples):.0%}")


PARTS = {part.__name__: part for part in (spliced, ami, changes, public, draft, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--peer", help="a Python that has whisperx and piper-tts")
    parser.add_argument("--whisper", default="small")
    parser.add_argument("--embedder", default=Options().embedder)
    parser.add_argument("--tuning", action="store_true", help="splice the short meeting kept for tuning")
    parser.add_argument("--work", type=Path, help="a folder in which to keep the recordings and results")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        arguments.work = arguments.work or Path(temporary)
        arguments.work.mkdir(parents=True, exist_ok=True)
        for name in arguments.parts:
            print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
            PARTS[name](arguments)
