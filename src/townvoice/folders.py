"""Which of a user's files are meetings, and which belong together: transcript, recording and agenda."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from townvoice import readers, speech
from townvoice.errors import TownVoiceError
from townvoice.readers.language import UNDETERMINED

NOTES = {"readme", "sources", "license", "licence"}
SIDECARS = (".labels.json", ".info.json", ".live_chat.json", "newchat.txt")
DOCUMENTS = (".pdf", ".docx", ".txt", ".md")
# Named one by one: in `council.am.vtt` and `springvale.il.vtt`, the two letters tell meetings apart.
LANGUAGE = r"\.(?:en|eng|es|spa|ja|jpn|fr|zh|ko|vi|pt|ru)(?:-[\w-]+|_[a-z]{2})?"
# What tools put after a meeting's name: yt-dlp's `.en-orig`, Zoom's `.transcript` and `_640x360`, Whisper's
# `.m4a`. People put `_agenda`.
ENDINGS = re.compile(
    rf"(?<=.)(?:{'|'.join(map(re.escape, speech.SUFFIXES))}|{LANGUAGE}|_\d{{3,4}}x\d{{3,4}}"
    r"|[._ -]+(?:cc|captions|transcript|agenda|minutes)){1,3}$"
)
# These are 3 to 7% of the words spoken at a meeting, and under 0.5% of an agenda or of minutes.
SPOKEN_WORDS = re.compile(r"\b(?:I(?=['’ ])|(?:we|me|my|okay|yeah|thanks?|um|uh|going|think)\b)", re.I)
LEAST_SPOKEN_SHARE = 0.015


def matching(typed: Path) -> list[Path]:
    """Return the paths that a pattern such as `*.vtt` stands for, or else the path as it was typed.

    Windows' shells leave patterns to the program. Square brackets stay text: yt-dlp puts them in names.
    """
    path = typed.expanduser()
    found = [] if path.exists() else glob.glob(str(path).replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(map(Path, found)) or [path]


def meeting_files(folder: Path) -> list[Path]:
    """Return the file to read for each meeting in a folder, at any depth."""
    return without_companions(_readable(folder, folder.rglob("*")))


def document_files(folder: Path) -> list[Path]:
    """Return the files with text in a folder, at any depth."""
    return [file for file in _readable(folder, folder.rglob("*")) if not speech.is_recording(file)]


def without_companions(files: Iterable[Path]) -> list[Path]:
    """Leave out the files that only accompany another: its recording, agenda, minutes or translation."""
    files = list(files)
    namesakes = defaultdict(list)
    for file in filter(Path.is_file, dict.fromkeys(files)):
        namesakes[file.parent, _meeting_name(file)].append(file)
    companions: set[Path] = set()
    folders_with_meetings = {folder for folder, name in namesakes if name not in ("agenda", "minutes")}
    for (folder, name), group in namesakes.items():
        if name in ("agenda", "minutes") and folder in folders_with_meetings:
            companions.update(filter(_is_paperwork, group))
        elif len(group) > 1:
            companions.update(set(group) - set(_to_read(group)))
    return [file for file in files if file not in companions]


def without_language(name: str) -> str:
    """Return a meeting's name without the `.en` that downloaded captions have in theirs."""
    return re.sub(rf"(?<=.){LANGUAGE}$", "", name, flags=re.I)


def recording_beside(path: Path) -> Path | None:
    """Return the recording of the meeting in a file: the file itself, or one of its name in its folder."""
    return next(
        (file for file in (path, *_namesakes(path)) if speech.is_recording(file) and file.is_file()), None
    )


def agenda_beside(path: Path) -> Path | None:
    """Return the agenda of the meeting in a file, if its folder has one.

    That is `NAME.agenda.pdf` or the like, else a `NAME.docx` that holds no speech, else the `agenda.pdf` of a
    folder with no other meeting.
    """
    documents = [file for file in _namesakes(path) if file.suffix.lower() in DOCUMENTS]
    if named := [file for file in documents if file.stem.lower().endswith("agenda")]:
        return named[0]
    if unspoken := [file for file in documents if "minutes" not in _ending(file) and _is_paperwork(file)]:
        return unspoken[0]
    plain = _readable(path.parent, path.parent.glob("[Aa][Gg][Ee][Nn][Dd][Aa].*"))
    plain = [file for file in plain if file.suffix.lower() in DOCUMENTS and file != path]
    if plain:
        names = set(map(_meeting_name, _readable(path.parent, path.parent.iterdir())))
        return plain[0] if names <= {_meeting_name(path), "agenda", "minutes"} else None
    return None


def _readable(folder: Path, paths: Iterable[Path]) -> list[Path]:
    """Keep the visible files of the kinds that TownVoice reads."""
    return sorted(
        file
        for file in paths
        if (file.suffix.lower() in readers.SUFFIXES or speech.is_recording(file))
        and file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        and not file.name.lower().endswith(SIDECARS)
        and file.stem.lower() not in NOTES
    )


def _meeting_name(file: Path) -> str:
    return ENDINGS.sub("", file.stem.lower())


def _ending(file: Path) -> str:
    """Return what follows the meeting's name in a file's name, such as ".en" or "_agenda"."""
    return file.stem.lower().removeprefix(_meeting_name(file))


def _namesakes(path: Path) -> list[Path]:
    """Return the other files in a file's folder that are named for its meeting."""
    name, folder = _meeting_name(path), path.parent
    listed = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - thousands of Paths would be slow
    alike = (folder / each for each in listed if each.lower().startswith(name))
    return [file for file in _readable(folder, alike) if file != path and _meeting_name(file) == name]


def _to_read(namesakes: list[Path]) -> list[Path]:
    """Return which of a meeting's files to read: its transcripts, or else one recording.

    If it has neither, all are returned, so that the reader can say why it refuses them.
    """
    recordings = [file for file in namesakes if speech.is_recording(file)]
    transcripts = [file for file in namesakes if file not in recordings and not _is_paperwork(file)]
    # Of captions in several languages, those in the language that was spoken are enough.
    tagged = [file for file in transcripts if re.fullmatch(LANGUAGE, _ending(file))]
    spoken_in = next((_ending(file)[:3] for file in tagged if _ending(file).endswith("-orig")), ".en")
    if own := [file for file in tagged if _ending(file).startswith(spoken_in)]:
        best = min(own, key=lambda file: len(file.stem))  # `.en` is a person's captions, if there are any
        transcripts = [file for file in transcripts if file == best or file not in tagged]
    return transcripts or recordings[:1] or namesakes


def _is_paperwork(file: Path) -> bool:
    """Tell whether a file is a document that holds no speech, as an agenda, minutes or a scan does."""
    if file.suffix.lower() not in DOCUMENTS:
        return False
    if file.stem.lower().endswith("agenda"):
        return True
    try:
        document = readers.read_document(file)
    except TownVoiceError:
        return True
    text = " ".join(segment.text for segment in document.segments)
    spoken_share = len(SPOKEN_WORDS.findall(text)) / len(text.split())
    return document.language in ("en", UNDETERMINED) and spoken_share < LEAST_SPOKEN_SHARE
