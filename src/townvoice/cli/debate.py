"""Commands for the site's accounts, and for moving its debate in and out as RDF."""

from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library_options import LibraryOption, TownFilter, checked_filters
from townvoice.cli.output import Format, FormatOption, print_rows, say, write_result
from townvoice.errors import TownVoiceError
from townvoice.library import open_library
from townvoice.words import counted

if TYPE_CHECKING:
    from django.contrib.auth.models import User

commands = typer.Typer()
debate = typer.Typer(help="Export or import the site's debate as RDF.", no_args_is_help=True)
account = typer.Typer(
    help="Invite people to the site, set their roles, reset passwords.", no_args_is_help=True
)
commands.add_typer(debate, name="debate")
commands.add_typer(account, name="account")


class Syntax(StrEnum):
    turtle = "turtle"
    json_ld = "json-ld"


class Role(StrEnum):
    resident = "resident"
    editor = "editor"
    owner = "owner"
    suspended = "suspended"


class SignUp(StrEnum):
    open = "open"
    closed = "closed"


LOCAL_SITE = "http://127.0.0.1:8000"
SiteOption = Annotated[str, typer.Option("--url", metavar="URL", help="The site's address.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The account's name.")]


@debate.command("export")
def export_debate(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .ttl or .jsonld file. Default: stdout."),
    ] = None,
    format: Annotated[
        Syntax | None,
        typer.Option(
            "--format", "-f", case_sensitive=False, help="Default: by the file's ending, else json-ld."
        ),
    ] = None,
    town: TownFilter = None,
    meeting: Annotated[str | None, typer.Option(metavar="ID", help="Only this meeting.")] = None,
    unpublished: Annotated[
        bool, typer.Option("--unpublished", help="Also the posts that are waiting or hidden.")
    ] = False,
    url: SiteOption = LOCAL_SITE,
    library: LibraryOption = None,
) -> None:
    """Write the posts as W3C Web Annotations."""
    open_library(library, create=False)
    from townvoice.debate import rdf
    from townvoice.library.queries import meetings

    by_ending = rdf.SUFFIXES.get(output.suffix.lower()) if output else None
    if output and (not by_ending or format not in (None, by_ending)):
        raise TownVoiceError(f"{output}: end the name in .ttl for Turtle, or in .jsonld for JSON-LD.")
    filters = checked_filters(town, None, None, None, meeting=meeting and meeting.strip().lower())
    chosen = meetings(filters, kind=None) if town or meeting else None
    text = rdf.export(
        by_ending or format or "json-ld", site=_site(url), meetings=chosen, unpublished=unpublished
    )
    write_result(text.encode(), output)
    if output:
        say(f"Wrote {output}.")


@debate.command("import")
def import_debate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Turtle or JSON-LD.")],
    publish: Annotated[
        bool, typer.Option("--publish", help="Trust the files: their posts need no editor's approval.")
    ] = False,
    library: LibraryOption = None,
) -> None:
    """Add posts from W3C Web Annotations on this library's meetings. Nothing is fetched."""
    open_library(library, create=False)
    from townvoice.debate import rdf
    from townvoice.debate.models import Post, State
    from townvoice.folders import matching

    failed = False
    for file in chain.from_iterable(map(matching, files)):
        try:
            result = rdf.import_file(file, publish=publish)
        except (TownVoiceError, OSError) as error:
            faults = [str(error)]
        else:
            faults = result.faults
            say(f"{file}: {counted(result.added, 'post')} added, {result.known:,} already here.")
        for fault in faults:
            say(f"townvoice: {fault}")
        failed |= bool(faults)
    if not publish and (waiting := Post.objects.filter(author=None, state=State.WAITING).count()):
        say(
            f"Waiting in Desk → Moderation: {counted(waiting, 'imported post')}. "
            "If you trust the files, run this again with --publish."
        )
    raise typer.Exit(int(failed))


@account.command("list")
def list_accounts(format: FormatOption = Format.table, library: LibraryOption = None) -> None:
    """List the accounts and their roles."""
    open_library(library, create=False)
    from django.contrib.auth.models import User

    from townvoice.accounts import people

    rows = (
        {"name": user.username, "role": people.role_of(user)} for user in User.objects.order_by("username")
    )
    print_rows(["name", "role"], rows, format)
    say(f"Sign-up is {'open' if people.sign_up_is_open() else 'closed'}.")


@account.command()
def invite(
    name: Name,
    role: Annotated[Role, typer.Option(case_sensitive=False, help="What they may do.")] = Role.resident,
    url: SiteOption = LOCAL_SITE,
    library: LibraryOption = None,
) -> None:
    """Make an account, and print a one-time link that sets its password."""
    open_library(library, create=False)
    from townvoice.accounts import people

    _print_link(_site(url), people.invite(name, role))


@account.command()
def reset(name: Name, url: SiteOption = LOCAL_SITE, library: LibraryOption = None) -> None:
    """Print a one-time link that sets an account's password."""
    open_library(library, create=False)
    from townvoice.accounts import people

    _print_link(_site(url), people.find(name))


@account.command("role")
def set_role(
    name: Name,
    role: Annotated[Role, typer.Argument(case_sensitive=False, help="What they may do.")],
    library: LibraryOption = None,
) -> None:
    """Make someone a resident, an editor or an owner, or suspend them."""
    open_library(library, create=False)
    from townvoice.accounts import people

    people.set_role(user := people.find(name), role)
    say(f"{user} is now: {role}.")


@account.command("sign-up")
def sign_up(
    state: Annotated[
        SignUp, typer.Argument(case_sensitive=False, help="Whether anyone may make an account.")
    ],
    library: LibraryOption = None,
) -> None:
    """Open or close sign-up."""
    open_library(library, create=False)
    from townvoice.accounts import people

    people.set_sign_up(state is SignUp.open)
    say(f"Sign-up is {state}.")


def _site(url: str) -> str:
    """Return the site's address without its final slash, or refuse one that is not a web address."""
    from townvoice.sources import is_web_url

    if not is_web_url(url) or not url.isprintable() or set(url) & set(' "<>{}|\\^`'):
        raise TownVoiceError(f"{url}: give the site's address, as in --url https://voice.example.org")
    return url.rstrip("/")


def _print_link(site: str, user: "User") -> None:
    from townvoice.accounts.links import password_link

    if not user.is_active:
        raise TownVoiceError(f"{user} is suspended. First run `townvoice account role {user} resident`.")
    say(f"Send this to {user} privately. It works once, within three days.")
    print(site + password_link(user))
