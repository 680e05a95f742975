"""The whole product on bundled meetings. Every town, person and word in them is fictional."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.web.server import Site

HERE = Path(__file__).parent
MEETINGS = HERE / "meetings"
SHOWPIECE = MEETINGS / "fable-creek_2026-12-08.csv"
AGENDA = HERE / "documents" / "fable-creek_2026-12-08_agenda.txt"
MARKER = "demo.txt"
STORIES = {  # Fable Creek's, each with its terms
    "Rents in the mobile home park": ("mobile home park", "rent increase", "rent control"),
    "Brown water and water rates": ("water main", "water rates", "brown water"),
    "Safer crosswalks": ("crosswalk",),
}


def default_folder() -> Path:
    return user_data_path("townvoice") / "demo"


def build(folder: Path) -> None:
    """Open the demo's library, adding whatever it lacks. What visitors did there last time stays."""
    from townvoice.library import open_library

    folder = folder.expanduser()
    if folder.is_file() or (folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists()):
        raise TownVoiceError(
            f"{folder}: this holds other files, and the demo would mix fiction into them. Name a new folder."
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / MARKER).write_text("A TownVoice demo. Delete this folder to start afresh.\n", encoding="utf-8")
    open_library(folder)

    from townvoice.accounts import people
    from townvoice.debate.demo import seed
    from townvoice.library.adding import add
    from townvoice.library.entries import Entry, read_manifest
    from townvoice.web import rising

    agenda = Entry(
        AGENDA,
        "Fable Creek",
        date=datetime.date(2026, 12, 8),
        title="Agenda and staff report",
        kind="document",
    )
    for outcome in add([*read_manifest(MEETINGS / "manifest.csv"), agenda]):
        if outcome.state == "failed":
            raise TownVoiceError(outcome.message)
    seed()
    _keep_stories()
    if not people.has_owner():  # after that, it is the owner's choice
        people.set_sign_up(True)
    rising.refresh()


def _keep_stories() -> None:
    """Publish the demo's stories, unless that has been done: a visitor may since have changed them."""
    from townvoice.library.models import Town
    from townvoice.library.store.transactions import writing
    from townvoice.stories import deciding
    from townvoice.stories.models import Story

    with writing():
        if not Story.objects.filter(revision__gt=0).exists():
            for name, terms in STORIES.items():
                deciding.start(Town.objects.get(slug="fable-creek"), name, terms)


def open_demo_site(port: int | None = None) -> "Site":
    """Start the site on the built demo, which also publishes Fable Creek's one recording."""
    from django.conf import settings

    from townvoice.library.models import Meeting
    from townvoice.web.server import open_site

    settings.DEMO = True
    settings.STATICFILES_DIRS = [("demo", HERE / "recordings")]
    try:
        site = open_site() if port is None else open_site(port=port)
    except TownVoiceError:
        if port is not None:
            raise
        site = open_site(port=0)
    Meeting.objects.filter(title=SHOWPIECE.stem).update(
        play_url=f"{site.url}/static/demo/{SHOWPIECE.stem}.ogg"
    )
    return site
