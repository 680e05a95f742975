import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.speech.factories import audio_of, beeps, ignore, words
from townvoice.spans import length, overlap
from townvoice.speech.journal import Journal
from townvoice.speech.packing import CAPACITY, LONGEST_PIECE, pack, speech_pieces
from townvoice.speech.recognition import Recognizer, is_doubtful, unpack

BREATHING = audio_of(beeps(170, *((start, start + 2.6) for start in range(0, 166, 3))))
SAID = "please repair the old bridge before another winter comes along"


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(0.1, 70)), max_size=12))
def test_packing_loses_no_speech_and_overfills_no_window(talks):
    speech = [(start, start + seconds) for start, seconds in talks]
    windows = pack(speech_pieces(BREATHING, speech), CAPACITY, BREATHING)
    pieces = [piece for window in windows for piece in window]
    assert pieces == sorted(pieces)
    assert all(length(window) <= CAPACITY + 1e-6 for window in windows)
    assert all(0 < end - start <= LONGEST_PIECE + 0.02 for start, end in pieces)
    for span in speech:
        assert sum(max(0, overlap(span, piece)) for piece in pieces) == pytest.approx(
            length([span]), abs=0.02
        )


def test_unbroken_speech_is_cut_at_its_quietest_moment():
    first, second = speech_pieces(audio_of(beeps(20, (0, 8.9), (9.1, 20))), [(0, 20)])
    assert first[1] == second[0] == pytest.approx(9, abs=0.05)


@pytest.mark.parametrize(("pause", "lengths"), [(0.3, [28.35, 11.65]), (0, [26.8, 13.2])])
def test_a_window_is_filled_up_to_a_breath_but_not_into_a_word(pause, lengths):
    audio = audio_of(beeps(60, (0, 13.4), (20, 33.4), (40, 41.4), (41.4 + pause, 53.2)))
    windows = pack(speech_pieces(audio, [(0.2, 13.2), (20.2, 33.2), (40.2, 53)]), 29.5, audio)
    assert [length(window) for window in windows] == pytest.approx(lengths, abs=0.05)


def test_words_return_to_the_recordings_clock():
    first, second = unpack([(100, 101), (500, 502)], words("one two three four", pace=0.5))
    assert [(word.text, word.start, word.end) for word in first + second] == [
        (" one", 100, 100.5),
        (" two", 100.5, 101),
        (" three", 500, 500.5),
        (" four", 500.5, 501),
    ]


@pytest.mark.parametrize(
    ("piece", "heard", "doubtful"),
    [
        pytest.param((0, 3.4), words(SAID, 0.2), False, id="whole"),
        pytest.param((0, 0.6), [], False, id="a cough"),
        pytest.param((0, 3), [], True, id="skipped"),
        pytest.param((0, 8), words(SAID), True, id="stopped early"),
        pytest.param((0, 8), words(SAID, 5), True, id="started late"),
        pytest.param((0, 9), words(SAID) + words(SAID.upper(), 6), True, id="a hole"),
        pytest.param((0, 12), words("thank you " * 20), True, id="a loop"),
        pytest.param((0, 0.8), words(SAID, pace=0.08), True, id="too many words"),
    ],
)
def test_doubt(piece, heard, doubtful):
    assert is_doubtful(piece, heard) == doubtful


class Scripted:
    """A Whisper that gives these answers, one a window."""

    name, batch = "scripted", 1

    def __init__(self, *answers):
        self.answers = list(answers)

    def __call__(self, windows, language, beam, context):
        answer = self.answers.pop(0)
        if isinstance(answer, BaseException):
            raise answer
        return [answer]


def recognize(tmp_path, whisper, pieces, vocabulary=()):
    (file := tmp_path / "recording").touch()
    found = Recognizer(audio_of(beeps(1)), whisper, "en", vocabulary, Journal(file), ignore)(pieces, "")
    assert not whisper.answers
    return ["".join(word.text for word in found[piece]).strip() for piece in pieces]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        pytest.param([words(SAID)], SAID, id="no second try if none is needed"),
        pytest.param([[], words(SAID)], SAID, id="skipped"),
        pytest.param([words("so " * 90, pace=0.03), words(SAID)], SAID, id="looped"),
        pytest.param([words("please repair"), words("so " * 90, pace=0.03)], "please repair", id="worse"),
        pytest.param([words("please repair"), []], "please repair", id="nothing the second time"),
    ],
)
def test_the_better_try_is_kept(tmp_path, answers, expected):
    assert recognize(tmp_path, Scripted(*answers), [(0, 3.2)]) == [expected]


@pytest.mark.parametrize(("vocabulary", "calls"), [((), 1), (("Okonkwo",), 2)])
def test_a_run_resumes_unless_its_options_have_changed(tmp_path, work_folder, vocabulary, calls):
    pieces, said = [(0, 14), (20, 34), (40, 54), (60, 74)], words(" ".join(map(str, range(56))), pace=0.5)
    with pytest.raises(KeyboardInterrupt):
        recognize(tmp_path, Scripted(said, KeyboardInterrupt()), pieces)
    with next(work_folder.iterdir()).open("a") as journal:
        journal.write('\n["a line cut sho')
    texts = recognize(tmp_path, Scripted(*[said] * calls), pieces, vocabulary)
    assert [len(text.split()) for text in texts] == [28] * 4
