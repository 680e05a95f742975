"""The features that read one meeting, on half an hour of one and on ten joined into one."""

import csv
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import townvoice
from benchmarks.speed.timing import editor_on_the_site, print_feature, print_heading, send_form
from townvoice import cache, readers, remarks, salience
from townvoice.library import open_library

SHORT, SHORT_SECONDS = "youngsville-la_2026-02-12", 30 * 60
JOINED = ("denver-rtd-co", "dublin-usd-ca", "new-orleans-la")  # these towns have ten agendas in the corpus


def report_short(data: Path, work: Path) -> None:
    opening = join_transcripts([data / f"corpus/{SHORT}.csv"], work / "short.csv", until=SHORT_SECONDS)
    report(opening, data / f"corpus/official/{SHORT}.agenda.txt", work)


def report_long(data: Path, work: Path) -> None:
    agendas = [path for town in JOINED for path in sorted(data.glob(f"corpus/official/{town}_*.agenda.*"))]
    transcripts = [data / "corpus" / f"{path.name.partition('.')[0]}.csv" for path in agendas]
    lines = (line for path in agendas for line in readers.read_document_lines(path))
    (agenda := work / "agenda.txt").write_text("\n".join(lines), encoding="utf-8")
    report(join_transcripts(transcripts, work / "joined.csv"), agenda, work)


def join_transcripts(transcripts: Sequence[Path], table: Path, until: float = math.inf) -> Path:
    """Write the meetings into one table, one after the other on one clock, up to a second of it."""
    with table.open("w", newline="", encoding="utf-8") as file:
        writer, shift = csv.writer(file), 0.0
        writer.writerow(["start", "end", "speaker", "text"])
        for segments in (townvoice.read(path).segments for path in transcripts):
            early = (one for one in segments if one.start + shift < until)
            writer.writerows([one.start + shift, one.end + shift, one.speaker, one.text] for one in early)
            shift += segments[-1].end
    return table


def report(transcript: Path, agenda: Path, work: Path) -> None:
    """Python's times leave out loading the models, and after the first row the words have been read once."""
    open_library(work / "by-python")
    from townvoice.library.adding import add
    from townvoice.library.entries import Entry
    from townvoice.library.models import Meeting

    def on_the_meeting(verb: Callable[..., object], **options: object) -> Callable[[], object]:
        return lambda: verb(townvoice.read(transcript), **options)

    meeting = townvoice.read(transcript)
    with cache.kept_in(cache.MemoryStore()):  # loads the models, and forgets their answers
        townvoice.analyze(townvoice.Meeting("opening", meeting.segments[:300]))
    print_heading(f"One meeting of {sum(len(one.text.split()) for one in meeting.segments):,} words")
    print_feature("extract", ["extract", transcript], on_the_meeting(townvoice.extract))
    adding = Entry(transcript, "Town")
    print_feature("add", ["add", transcript, "--town", adding.town], lambda: list(add([adding])))
    key = Meeting.objects.get().key
    with editor_on_the_site() as site:
        print_feature(
            "recap",
            ["recap", transcript],
            on_the_meeting(townvoice.recap),
            lambda: site.get(f"/meetings/{key}/"),
        )
        print_feature(
            "salience",
            ["salience", transcript, "--format", "jsonl"],
            lambda: salience.measure(remarks.make_turns(townvoice.read(transcript))),
            lambda: site.get(f"/meetings/{key}/chart/"),
        )
        sent = {"agenda": (agenda.name, agenda.read_bytes())}
        print_feature(
            "recap --agenda",
            ["recap", transcript, "--agenda", agenda],
            on_the_meeting(townvoice.recap, agenda=townvoice.read_agenda(agenda)),
            lambda: send_form(site, f"/edit/meetings/{key}/agenda/", files=sent),
        )
