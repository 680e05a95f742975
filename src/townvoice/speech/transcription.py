"""The stages in order: sound, speakers, language, words, segments."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from townvoice import readers
from townvoice.clock import timestamp
from townvoice.errors import TownVoiceError
from townvoice.hub import DownloadError
from townvoice.meeting import Meeting
from townvoice.progress import Progress
from townvoice.spans import TimeSpan, length, merge
from townvoice.speech.audio import open_recording
from townvoice.speech.convert import whisper_folder
from townvoice.speech.drafting import improve_draft
from townvoice.speech.journal import Journal
from townvoice.speech.memory import reused_memory
from townvoice.speech.networks import Segmenter, load_embedder, segmenter_file
from townvoice.speech.options import Options
from townvoice.speech.packing import CAPACITY, pack, speech_pieces
from townvoice.speech.recognition import Heard, Recognizer, unheard
from townvoice.speech.segments import make_segments
from townvoice.speech.tracks import spoken_track
from townvoice.speech.whisper import Whisper

REPORTED_GAP = 3.0  # seconds of speech without words that the user is told of
log = logging.getLogger(__name__)


def run(
    path: Path,
    options: Options,
    progress: Progress | None,
    find_periods: Callable[[Meeting], Sequence[TimeSpan]] | None,
) -> Meeting:
    """Transcribe everything or, given `find_periods`, draft everything and transcribe those periods."""
    report = progress or (lambda stage, done, total: None)
    # The file and every model first, so that a mistake in the options does not wait for an hour's work.
    open_recording(path).close()
    drafting = find_periods is not None and options.draft_model != options.model
    _fetch_models([options.model, options.draft_model] if drafting else [options.model])
    accurate = Whisper(options.model, options)
    language = accurate.check_language(options.language) if options.language else None
    first = Whisper(options.draft_model, options, draft=True) if drafting else accurate
    segmenter, embedder = Segmenter(options.threads), load_embedder(options.embedder, options.threads)

    journal = Journal(path)
    with reused_memory(), spoken_track(path, segmenter, embedder, journal, report) as (audio, talks):
        pieces = speech_pieces(audio, [(talk.start, talk.end) for talk in talks])

        def hear(whisper: Whisper, wanted: Sequence[TimeSpan], stage: str) -> Heard:
            recognize = Recognizer(audio, whisper, language or "en", options.vocabulary, journal, report)
            return recognize(wanted, stage, draft=whisper is not accurate)

        def assemble(heard: Heard, origin: str) -> Meeting:
            words = [word for piece in sorted(heard) for word in heard[piece]]
            segments = readers.clean(make_segments(words, talks, named=embedder is not None))
            return Meeting(path.stem, segments, language or "en", origin)

        if drafting:
            accurate.claim_buffers()
        if pieces and not language:
            samples = [audio.splice(window) for window in _spread(pack(pieces, CAPACITY, audio))]
            language = first.detect_language(samples)
            if drafting and language != "en":  # the small model takes noisy English for other languages
                language = accurate.detect_language(samples)
        origin = _origin(options.model)
        heard = checked = hear(first, pieces, "Drafting" if drafting else "Transcribing")
        if find_periods and drafting:
            del first  # its buffers would otherwise add to the accurate model's
            heard, checked = improve_draft(
                heard,
                pieces,
                lambda so_far: find_periods(assemble(so_far, _origin(options.draft_model))),
                lambda wanted: hear(accurate, wanted, "Transcribing the public"),
            )
            origin += f" over a draft by {_origin(options.draft_model)}"
        meeting = assemble(heard, origin)

    journal.discard()
    if not meeting.segments:
        raise TownVoiceError(f"{path}: no speech was found in it. Play it to check that it has sound.")
    _report_gaps(path, [gap for piece, words in checked.items() for gap in unheard(piece, words)])
    return meeting


def _fetch_models(whispers: Sequence[str]) -> None:
    """Get every model that is needed. Offline, one message then names all the files to bring."""
    failures = []
    fetches: list[Callable[[], Path]] = [partial(whisper_folder, name) for name in whispers]
    for fetch in [*fetches, segmenter_file]:
        try:
            fetch()
        except DownloadError as error:
            failures.append(str(error))
    if failures:
        raise DownloadError("\n".join(failures))


def _spread(windows: list[list[TimeSpan]]) -> list[list[TimeSpan]]:
    """Return up to three windows from the body of a meeting, which may open in another language."""
    if len(windows) < 8:
        return [max(windows, key=length)]
    return [windows[len(windows) * quarter // 4] for quarter in (1, 2, 3)]


def _origin(model: str) -> str:
    name = Path(model).name
    return name if "whisper" in name.lower() else f"whisper-{name}"


def _report_gaps(path: Path, gaps: list[TimeSpan]) -> None:
    if long := [(start, end) for start, end in merge(gaps, 2) if end - start >= REPORTED_GAP]:
        places = ", ".join(f"{timestamp(start)}–{timestamp(end)}" for start, end in long)
        log.warning(f"{path}: there seems to be speech at {places}, but no words could be made out.")
