"""Commands that run the web app."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library_options import LibraryOption
from townvoice.cli.output import Format, print_rows, say

if TYPE_CHECKING:
    from townvoice.web.server import Site

commands = typer.Typer()


@commands.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="What visitors type, if not localhost. https means a TLS proxy is in front.",
        ),
    ] = None,
    proxy: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where that proxy connects from.")
    ] = "127.0.0.1",
    name: Annotated[
        str, typer.Option(metavar="TEXT", help="The site's name, shown on every page.")
    ] = "TownVoice",
    library: LibraryOption = None,
) -> None:
    """Serve the library as a web site."""
    from townvoice.library import open_library

    folder = open_library(library).folder

    from django.conf import settings

    from townvoice.web.server import EVERY_INTERFACE, open_site

    settings.SITE_NAME = name
    site = open_site(host, port, url=url, proxy=proxy)
    if host in EVERY_INTERFACE and not url:
        say("Other machines are refused until you give the address that they will type, with --url.")
    _run(site, str(folder))


@commands.command()
def demo(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: 8000 or, if that is taken, any."),
    ] = None,
    serve: Annotated[bool, typer.Option(help="Serve the demo, or stop once it is built.")] = True,
    folder: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where to keep the demo. Default: a folder apart from your library."
        ),
    ] = None,
) -> None:
    """Show the whole product on bundled fictional meetings."""
    from townvoice import demo, readers, remarks
    from townvoice.clock import timestamp

    say("What the public said at a fictional meeting. `townvoice extract FILE` does this for yours.\n")
    found = remarks.find_remarks(readers.read(demo.SHOWPIECE)).remarks
    rows = ({"start": timestamp(r.start), "kind": r.kind, "name": r.name, "text": r.text} for r in found)
    print_rows(["start", "kind", "name", "text"], rows, Format.table)
    sys.stdout.flush()

    folder = folder or demo.default_folder()
    say(f"\nAnalysing nine fictional meetings from three towns into {folder} ...")
    demo.build(folder)
    if not serve:
        say("The demo is built. `townvoice demo` serves it.")
        return

    import threading
    import webbrowser

    site = demo.open_demo_site(port)
    if sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
    _run(site, "the demo")


def _run(site: "Site", what: str) -> None:
    """Start the scheduled syncs, say where the site is, and serve it until it is stopped."""
    from townvoice.accounts.links import owner_link
    from townvoice.editing.syncing import start_schedule

    start_schedule()
    if link := owner_link():
        say(f"This site has no owner yet. To become it, open this one-time link:\n  {site.url}{link}")
    say(f"Serving {what} at {site.url}/ (Ctrl+C stops it).")
    site.run()
