import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

import townvoice
from docs.write_reference import PAGE, contexts, reference
from townvoice.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CONTEXTS = list(contexts(typer.main.get_command(app)))


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def meetings(tmp_path, monkeypatch):
    """A folder like a fresh clone, as far as the examples use it."""
    shutil.copytree(ROOT / "src/townvoice/demo", tmp_path / "src/townvoice/demo")
    shutil.copy(ROOT / "src/townvoice/demo/meetings/fable-creek_2026-09-08.vtt", tmp_path / "meeting.vtt")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOWNVOICE_LIBRARY", str(tmp_path / "library"))


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run `make reference`"


@pytest.mark.parametrize("context", CONTEXTS, ids=lambda context: context.command_path)
def test_every_command_and_option_has_help(context):
    assert context.command.help
    assert [parameter.name for parameter in context.command.params if not parameter.help] == []


@pytest.mark.parametrize("name", townvoice.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(townvoice, name).__doc__
    assert f"`{name}" in (ROOT / "docs/python.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_example_commands_run(page, meetings, townvoice):
    lines = [line for block in blocks(ROOT / page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("townvoice ")]
    # The others need a network, a recording or a person.
    runnable = [
        words
        for words in commands
        if not {"serve", "follow", "sync", "meeting.mp4", "--checked"} & set(words)
    ]
    assert runnable
    for words in runnable:
        result = townvoice(*words)
        assert result.returncode == 0, (words, result.stderr)


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_recap_shown_is_what_the_command_prints(page, townvoice):
    demo = ROOT / "src/townvoice/demo"
    agenda = demo / "documents/fable-creek_2026-12-08_agenda.txt"
    meeting = demo / "meetings/fable-creek_2026-12-08.csv"
    result = townvoice("recap", str(meeting), "--agenda", str(agenda), "--format", "md")
    assert blocks(ROOT / page, "text")[0] in result.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_first_python_example_runs(page, meetings, capsys):
    exec(blocks(ROOT / page, "python")[0], {})
    assert "Marisol Fernwhistle" in capsys.readouterr().out
