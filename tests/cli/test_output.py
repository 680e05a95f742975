"""Names and words that would mean something to a terminal or a spreadsheet stay text."""

from townvoice.cli.output import print_table
from townvoice.spreadsheet import csv_lines


def test_a_town_that_looks_like_markup_heads_its_column(capsys):
    print_table(["topic", "Fable [/x]"], [{"topic": "[bold]Parks", "Fable [/x]": 3}])
    shown = capsys.readouterr().out
    assert "Fable [/x]" in shown
    assert "[bold]Parks" in shown


def test_escape_codes_and_formulas_reach_no_cell_or_header():
    town = "\x1b]0;title\x07=Fable"
    lines = csv_lines(["name", town], [{"name": "\x1b[31m=Ada\x1b[0m\nQuill", town: -3}])
    assert "".join(lines) == "name,'=Fable\r\n\"'=Ada\nQuill\",-3\r\n"


def test_the_release_is_printed(townvoice):
    assert townvoice("--version").stdout.startswith("townvoice 0.")
