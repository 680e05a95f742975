"""Each way in which the town's agenda reaches a stored meeting."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.library.factories import write_transcript
from tests.library.hearing import HEARING, item_at
from townvoice.agenda import Agenda, AgendaEntry
from townvoice.cli import app
from townvoice.library.analysing.agendas import listed_agenda, with_portal_times
from townvoice.library.models import Meeting

AGENDA = "4. Rezoning of the Pellingham factory (case Z-17)\n5. Use permit for a car wash on Gannet Road\n"


@pytest.mark.parametrize("way", ["option", "manifest", "beside", "later"])
def test_the_agendas_title_is_stored(library, tmp_path, way):
    given = write_transcript(tmp_path / "in" / "may.csv", HEARING)
    agenda = given.with_name("may.agenda.txt") if way == "beside" else tmp_path / "listed.txt"
    agenda.write_text(AGENDA)
    if way == "manifest":
        (given := tmp_path / "manifest.csv").write_text("file,Agenda\nin/may.csv,listed.txt\n")
    add = ["add", str(given), "--town", "Fable Creek", "--jobs", "1"]
    for options in {"option": [["--agenda", str(agenda)]], "later": [[], ["--agenda", str(agenda)]]}.get(
        way, [[]]
    ):
        assert CliRunner().invoke(app, [*add, *options], catch_exceptions=False).exit_code == 0
    item = item_at(Meeting.objects.get(), "industry to housing")
    assert str(item) == "4. Rezoning of the Pellingham factory (case Z-17)"


def test_a_documents_entries_keep_the_portals_times():
    pool, kennel = AgendaEntry("New roof for the Heron Park pool", "4"), AgendaEntry("Kennel permit", "5")
    listed = listed_agenda([("Roll call", 0), ("4. Pool roof", 95), ("Kennel", None)])
    merged = with_portal_times(Agenda((pool, kennel)), listed)
    assert merged.entries == (replace(pool, start=95), kennel, AgendaEntry("Roll call", start=0))
