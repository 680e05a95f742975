"""Write commands.md from the command line's own help: `make reference`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from townvoice.cli import app
from townvoice.library import configure_django

PAGE = Path(__file__).with_name("commands.md")
HEAD = """# Commands

Results go to stdout, and progress and messages to stderr. A mistake gets one message and a non-zero exit.
In a batch, a bad file does not stop the rest. `make reference` writes this page from each command's `--help`,
and from the descriptions of [an export's columns](#columns-of-an-export).
"""


def contexts(command: Any, name: str = "townvoice", parent: Any = None) -> Iterator[Any]:
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=100)
    yield context
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from contexts(inner, inner_name, context)


def export_columns() -> str:
    """Return a table for each file of an export, in the words of its datapackage.json."""
    configure_django()
    from townvoice.library.export.items import ITEM_COLUMNS
    from townvoice.library.export.records import MEETING_COLUMNS, PERSON_COLUMNS, REMARK_COLUMNS

    files = {"remarks": REMARK_COLUMNS | PERSON_COLUMNS, "items": ITEM_COLUMNS, "meetings": MEETING_COLUMNS}
    lines = ["", "## Columns of an export"]
    for file, columns in files.items():
        lines += ["", f"### {file}.csv", "", "| Column | Type | Meaning |", "|---|---|---|"]
        lines += [f"| `{name}` | {kind} | {meaning} |" for name, (kind, meaning) in columns.items()]
    return "\n".join(lines) + "\n"


def reference() -> str:
    sections = [
        f"\n## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
        for context in contexts(typer.main.get_command(app))
    ]
    return HEAD + "".join(sections) + export_columns()


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
