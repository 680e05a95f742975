"""The features that read a library, on Ann Arbor's nine meetings or on copies of them."""

import datetime
from itertools import cycle
from pathlib import Path

from benchmarks.library_fill import LAST_DAY, keep_copy
from benchmarks.speed.timing import editor_on_the_site, print_feature, print_heading
from townvoice import readers
from townvoice.library import open_library


def fill(data: Path, meetings: int) -> None:
    """Fill the open library with one town's meetings, two weeks apart."""
    from townvoice.library import current_library
    from townvoice.library.analysing.settings import AnalysisSettings
    from townvoice.library.analysing.work import Reading, analyse
    from townvoice.library.entries import Entry

    settings, paths = AnalysisSettings.of(current_library()), sorted(data.glob("corpus/ann-arbor-mi_*.csv"))
    real = [analyse(Reading(readers.read(path)), settings) for path in paths]
    for number, analysed in zip(range(meetings), cycle(real)):
        date = LAST_DAY - datetime.timedelta(weeks=2 * number)
        keep_copy(Entry(Path("copy"), "Ann Arbor", "City Council", date), analysed, number)


def report(data: Path, work: Path, meetings: int) -> None:
    open_library()
    fill(data, meetings)
    print_features(work)


def print_features(work: Path) -> None:
    """On the web, stories and people are worked out by a job that takes Python's time. The page is timed."""
    from townvoice.library.backups import back_up
    from townvoice.library.export import export
    from townvoice.library.models import Meeting, Remark, Town
    from townvoice.library.people import suggest_people
    from townvoice.library.queries import Filters, topic_records
    from townvoice.library.search import search
    from townvoice.stories.proposing import propose_stories
    from townvoice.topics import shares

    town = Town.objects.get()
    print_heading(f"A library of {Meeting.objects.count()} meetings and {Remark.objects.count():,} remarks")
    with editor_on_the_site() as site:
        rows = {
            "search": (["search", "housing"], lambda: search("housing", Filters()), "/search/?q=housing"),
            "topics": (["topics"], lambda: shares(list(topic_records(Filters()))), "/topics/"),
            "stories": (
                ["stories", "list", "--proposed"],
                lambda: propose_stories(town.pk),
                "/edit/stories/",
            ),
            "people": ([], lambda: suggest_people(town.pk), "/edit/speakers/"),
            "export": (["export", work / "exported"], lambda: export(work / "again"), "/search.csv?q=the"),
        }
        for name, (arguments, python, page) in rows.items():
            print_feature(name, arguments, python, lambda page=page: site.get(page))
    print_feature("backup", ["backup", work / "backup"], lambda: back_up(work / "second backup"))
    print_feature("restore", ["restore", work / "backup", "--library", work / "restored"])
