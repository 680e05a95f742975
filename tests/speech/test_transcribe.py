"""With the real models: whisper-tiny and the segmenter."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import av
import numpy as np
import pytest

from benchmarks.speech.scores import word_error_rate
from benchmarks.speech.splice import music, noise
from tests.speech.factories import heard, write
from townvoice import speech
from townvoice.errors import TownVoiceError
from townvoice.speech import networks, whisper
from townvoice.speech.audio import RATE
from townvoice.speech.options import DEFAULT_EMBEDDER

OPTIONS = speech.Options(model="tiny", embedder="none", threads=1)
CLIPS = ("1688-142285-0004", "1998-15444-0004", "1688-142285-0009")


@pytest.fixture(scope="module")
def meeting(shared_data, tiny, tmp_path_factory):
    """Music, one voice, another, noise, and the first again: the file, and each clip's span and text."""
    folder, random = shared_data / "audio/libri_other", np.random.default_rng(0)
    texts = dict(line.split("\t") for line in (folder / "ref.tsv").read_text().splitlines())
    sound, clips = np.zeros(0), []
    for name, before in zip(CLIPS, (music(8, random), np.zeros(RATE), noise(8, random)), strict=True):
        clip = heard(folder / f"{name}.flac")
        start = (len(sound) + len(before)) / RATE
        sound = np.concatenate([sound, before, clip.read(0, clip.duration)])
        clips.append((start, start + clip.duration, texts[name]))
    return write(tmp_path_factory.mktemp("speech") / "council.mp3", sound.astype(np.float32)), clips


def test_the_command_writes_the_words_at_their_times(meeting, townvoice, tmp_path, work_folder):
    path, clips = meeting
    output = tmp_path / "out.JSON"
    result = townvoice("transcribe", path, "-o", output, "--whisper", "tiny", "--embedder", "none")
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    transcript = json.loads(output.read_text())
    assert transcript["language"] == "en"
    inside = [
        [s["text"] for s in transcript["segments"] if a <= s["start"] < s["end"] <= b] for a, b, _ in clips
    ]
    assert sum(map(len, inside)) == len(transcript["segments"])  # so nothing in the music or the noise
    for (*_, text), found in zip(clips, inside, strict=True):
        assert found[0].startswith(">> ")
        assert word_error_rate([text], " ".join(found)) < 0.5
    assert not list(work_folder.iterdir())


def test_the_command_replaces_a_file_only_when_told_to(meeting, townvoice, tmp_path):
    (output := tmp_path / "out.vtt").write_text("corrected by hand")
    command = ("transcribe", meeting[0], "-o", output, "--whisper", "tiny", "--embedder", "none")
    refused = townvoice(*command)
    assert (refused.returncode, output.read_text()) == (1, "corrected by hand")
    assert "--force" in refused.stderr
    assert townvoice(*command, "--force").returncode == 0
    assert output.read_text().startswith("WEBVTT")


def clip_of(shared_data, name):
    clip = heard(shared_data / f"audio/libri_other/{name}.flac")
    return clip.read(0, clip.duration)


@pytest.mark.parametrize("decibels", [25, 45])
def test_a_speaker_far_from_the_microphone_is_heard(shared_data, tiny, tmp_path, decibels):
    before, faint, after = (clip_of(shared_data, name) for name in (CLIPS[0], CLIPS[2], CLIPS[1]))
    path = write(tmp_path / "a.flac", np.concatenate([before, faint / 10 ** (decibels / 20), after]))
    start, end = len(before) / RATE, (len(before) + len(faint)) / RATE
    segments = speech.transcribe(path, replace(OPTIONS, language="en")).segments
    texts = dict(
        line.split("\t") for line in (shared_data / "audio/libri_other/ref.tsv").read_text().splitlines()
    )
    said = " ".join(s.text for s in segments if start < (s.start + s.end) / 2 < end)
    assert word_error_rate([texts[CLIPS[2]]], said) < 0.5


@pytest.mark.parametrize("first", [lambda *_: np.zeros(5 * RATE), music])
def test_speech_on_the_second_audio_track_is_found(shared_data, tiny, tmp_path, first):
    with av.open(str(path := tmp_path / "a.mkv"), "w") as container:
        tracks = [container.add_stream("flac", rate=RATE, layout="mono") for _ in range(2)]
        sounds = first(5, np.random.default_rng(0)), clip_of(shared_data, CLIPS[0])
        for track, sound in zip(tracks, sounds, strict=True):
            frame = av.AudioFrame.from_ndarray(sound.astype(np.float32)[None], "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            container.mux([*track.encode(frame), *track.encode(None)])
    segments = speech.transcribe(path, replace(OPTIONS, language="en")).segments
    assert len(" ".join(segment.text for segment in segments).split()) > 5


def test_offline_one_message_names_every_file_to_bring(tmp_path, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setenv("TOWNVOICE_MODELS", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    files = "config.json, tokenizer.json, generation_config.json, model.safetensors"
    with pytest.raises(TownVoiceError, match=f"{files} .*whisper-tiny.*\\n.*onnx/model.onnx"):
        speech.transcribe(write(tmp_path / "a.wav", np.zeros(RATE, np.float32)), OPTIONS)


def test_speakers_are_told_apart(meeting):
    embedder = networks.load_embedder(speech.Options().embedder, 1)
    if embedder is None:
        pytest.skip("the speaker embedder cannot be downloaded; TOWNVOICE_EMBEDDER may name another")
    path, clips = meeting
    segments = speech.transcribe(path, replace(OPTIONS, embedder=embedder.name)).segments
    speakers = [{s.speaker for s in segments if start <= s.start < end} for start, end, _ in clips]
    assert speakers == [{"SPEAKER_00"}, {"SPEAKER_01"}, {"SPEAKER_00"}]


def test_only_the_publics_periods_get_the_accurate_model(meeting, tiny, monkeypatch):
    path, clips = meeting
    hear = whisper.Whisper.__call__

    def accurate_model_says_zed(self, *arguments):
        found = hear(self, *arguments)
        accurate = self is made[0]
        return [[word._replace(text=f"{word.text}zed") if accurate else word for word in w] for w in found]

    made, load = [], whisper.Whisper.__init__
    monkeypatch.setattr(
        whisper.Whisper, "__init__", lambda self, *a, **k: made.append(self) or load(self, *a, **k)
    )
    monkeypatch.setattr(whisper.Whisper, "__call__", accurate_model_says_zed)
    drafts = []
    options = replace(OPTIONS, draft_model=str(tiny), language="EN-us", vocabulary=("Okonkwo",))
    result = speech.transcribe_public(path, lambda draft: drafts.append(draft) or [clips[1][:2]], options)
    assert [draft.language for draft in drafts] == ["en", "en"]
    redone = [{"zed" in s.text for s in result.segments if a <= s.start < b} for a, b, _ in clips]
    assert redone == [{False}, {True}, {False}]


def test_speech_that_got_no_words_is_reported(meeting, monkeypatch, caplog):
    path, clips = meeting
    answers = [[[whisper.Word(" Hello.", 0.2, 0.6, 0.9)]]]
    monkeypatch.setattr(
        whisper.Whisper, "__call__", lambda _, windows, *__: answers.pop() if answers else [[]] * len(windows)
    )
    speech.transcribe(path, replace(OPTIONS, language="en"))
    assert f"–0:00:{int(clips[1][1] - 0.5)}, " in caplog.text
    assert "no words could be made out" in caplog.text


@pytest.mark.parametrize("sound", [music, noise, lambda *_: np.zeros(9 * RATE), lambda *_: np.zeros(200)])
def test_nothing_is_invented_where_nobody_speaks(tiny, tmp_path, sound):
    path = write(tmp_path / "lobby.wav", sound(20, np.random.default_rng(1)).astype(np.float32))
    with pytest.raises(TownVoiceError, match="no speech was found"):
        speech.transcribe(path, OPTIONS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"language": "klingon"}, "no language 'klingon'"),
        ({"device": "tpu"}, "Choose from auto, cpu, cuda"),
        ({"embedder": "missing.onnx"}, "no such speaker embedder"),
        ({"embedder": __file__}, "not a working ONNX model"),
        ({"model": "smal"}, "no such Whisper model"),
        ({"model": "./missing/folder"}, "no such Whisper model"),
        ({"model": str(Path(__file__).parent)}, "lacks config.json"),
        ({"vocabulary": tuple(f"Name{n}" for n in range(200))}, "vocabulary is too long"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(tiny, tmp_path, change, message):
    stages = []
    with pytest.raises(TownVoiceError, match=message):
        path = write(tmp_path / "a.wav", np.zeros(RATE, np.float32))
        speech.transcribe(path, replace(OPTIONS, **change), progress=lambda *stage: stages.append(stage))
    assert not stages


def test_the_default_embedder_is_done_without_if_it_cannot_be_had(monkeypatch, caplog):
    def refuse(name, files):
        raise TownVoiceError(f"Could not download the model {name}.")

    monkeypatch.setattr(networks, "fetch_model", refuse)
    assert networks.load_embedder(DEFAULT_EMBEDDER, 1) is None
    assert "speakers are not told apart" in caplog.text
    with pytest.raises(TownVoiceError, match="chosen/model"):
        networks.load_embedder("chosen/model/file.onnx", 1)


def test_a_gpu_that_does_not_work_falls_back_to_the_cpu(tiny, monkeypatch, caplog):
    if whisper.ctranslate2.get_cuda_device_count():
        pytest.skip("this machine has a GPU")
    monkeypatch.setattr(whisper.ctranslate2, "get_cuda_device_count", lambda: 1)
    assert whisper.Whisper("tiny", OPTIONS).check_language("ja") == "ja"
    assert "runs on the CPU" in caplog.text
    assert "cuBLAS library of CUDA 12" in caplog.text
    with pytest.raises(TownVoiceError, match="--device cpu"):
        whisper.Whisper("tiny", replace(OPTIONS, device="cuda"))


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (["out.docx"], "end the name in .json"),
        (["no/out.vtt"], "no folder"),
        (["a.mp3", "-f", "vtt"], "recording"),
    ],
)
def test_a_wrong_output_is_refused_before_any_work(townvoice, tmp_path, output, message):
    result = townvoice("transcribe", "a.mp3", "-o", *output, cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr


def test_importing_the_package_loads_nothing_heavy():
    code = (
        "import sys, townvoice.speech; print({'av', 'ctranslate2', 'numpy', 'onnxruntime'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
