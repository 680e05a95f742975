import numpy as np
import pytest

from tests.speech.factories import beeps, heard, write
from townvoice.errors import TownVoiceError
from townvoice.speech import is_recording
from townvoice.speech.audio import RATE


def loud_span(audio):
    loud = np.flatnonzero(np.abs(audio.read(0, audio.duration)) > 0.1) / RATE
    return loud[0], loud[-1]


VBR = {"encoder": {"flags": "+qscale", "global_quality": "500"}}


@pytest.mark.parametrize(
    ("name", "rate", "how"),
    [
        ("a.wav", 8000, {}),
        ("a.flac", 44100, {}),
        ("a.mp3", 44100, {}),
        ("variable.mp3", 22050, VBR),
        ("no-length.mp3", 22050, VBR | {"muxer": {"write_xing": "0"}}),
        ("a.m4a", 16000, {}),
        ("no-length.aac", 16000, {}),
        ("a.mp4", 16000, {"video": 70}),
        ("a.opus", 16000, {"encoder": {"compression_level": "0"}}),
        ("a.ts", 16000, {}),
        ("a.wma", 16000, {"encoder": {"b": "32000"}}),
        ("Council 7:30 pm é.WAV", 16000, {}),
        ("dropout.mkv", 16000, {"codec": "aac", "lost": (10, 10.7)}),
        ("late-sound.mkv", 16000, {"codec": "aac", "video": 70, "lost": (0, 0.8)}),
    ],
)
def test_a_sound_is_heard_when_a_player_plays_it(tmp_path, caplog, name, rate, how):
    path = write(tmp_path / name, beeps(70, (65, 66), rate=rate), rate=rate, **how)
    assert is_recording(path)
    assert loud_span(heard(path)) == pytest.approx((65, 66), abs=0.15)
    assert not caplog.text


def test_a_long_dropout_keeps_the_clock_and_is_reported(tmp_path, caplog):
    path = write(tmp_path / "a.mkv", beeps(20, (15, 16)), "aac", lost=(3.1, 12.1))
    assert loud_span(heard(path)) == pytest.approx((15, 16), abs=0.1)
    assert "no sound from 0:00:03 to 0:00:12" in caplog.text


@pytest.mark.parametrize("suffix", [".mp3", ".ts"])
def test_recordings_joined_end_to_end_play_in_turn(tmp_path, suffix):
    first = write(tmp_path / f"1{suffix}", beeps(6, rate=32000), rate=32000)
    second = write(tmp_path / f"2{suffix}", np.stack([beeps(6, (2, 3), rate=44100)] * 2), rate=44100)
    (joined := tmp_path / f"both{suffix}").write_bytes(first.read_bytes() + second.read_bytes())
    assert loud_span(heard(joined)) == pytest.approx((8, 9), abs=0.2)


@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
def test_any_wiring_of_the_channels_is_heard(tmp_path, gains):
    path = write(tmp_path / "a.wav", np.stack([gain * beeps(3, (1, 2)) for gain in gains]))
    assert loud_span(heard(path)) == pytest.approx((1, 2), abs=0.01)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("a.mp3", {}),
        ("a.flac", {}),
        ("a.wav", {}),
        ("a.mkv", {"codec": "aac"}),
        ("a.m4a", {"muxer": {"movflags": "faststart"}}),
    ],
)
def test_a_truncated_download_gives_what_it_has_and_says_so(tmp_path, caplog, name, how):
    path = write(tmp_path / name, beeps(20, (0, 20)), **how)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 4 < heard(path).duration < 11
    assert "of 0:00:20" in caplog.text
    assert "download it again" in caplog.text


def test_a_title_in_an_old_encoding_does_not_stop_a_recording(tmp_path):
    path = write(tmp_path / "a.wav", beeps(3, (1, 2)))
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Café".encode("cp1252")))
    assert loud_span(heard(path)) == pytest.approx((1, 2), abs=0.01)


def without_its_index(path):
    path.write_bytes(write(path, beeps(5, (0, 5))).read_bytes()[:5000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "cannot be read as audio or video"),
        (lambda path: path.write_text("<html>404 Not Found</html>"), "cannot be read as audio or video"),
        (without_its_index, "may be incomplete"),
        (lambda path: write(path, None, video=1), "no audio track"),
    ],
)
def test_a_file_without_sound_is_refused_with_its_cause(tmp_path, make, cause):
    make(tmp_path / "meeting.mp4")
    with pytest.raises(TownVoiceError, match=f"meeting.mp4: .*{cause}"):
        heard(tmp_path / "meeting.mp4")
