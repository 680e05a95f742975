"""The command line. Modules here import their work inside each command, so that `--help` is instant."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from townvoice.cli import (
    debate,
    extract,
    follow,
    library,
    recap,
    salience,
    serve,
    show,
    stories,
    topics,
    train,
    transcribe,
)
from townvoice.cli.output import say, showing_progress, write_utf8
from townvoice.errors import TownVoiceError

app = typer.Typer(
    name="townvoice",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    extract,
    recap,
    transcribe,
    train,
    salience,
    topics,
    stories,
    library,
    show,
    follow,
    serve,
    debate,
):
    app.add_typer(module.commands)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"townvoice {version('townvoice')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the release.")
    ] = False,
) -> None:
    """Hear what the public said at local government meetings."""


def main() -> None:
    """Run the command that was typed, and turn what a user can put right into one message."""
    # A meeting is many small objects with no cycles. At its default rate, the garbage collector would spend a
    # tenth of the run's time on them.
    gc.set_threshold(50_000)
    write_utf8()
    _stop_cleanly_on_signals()
    # Given no arguments, Typer would expand patterns on Windows, even in `--match *` and `search bike*`.
    arguments = [str(Path.home()) + word[1:] if word[:2] in ("~/", "~\\") else word for word in sys.argv[1:]]
    try:
        with showing_progress():
            app(arguments)
    except BrokenPipeError:
        # `townvoice ... | head`: keep Python from complaining again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TownVoiceError, OSError) as error:
        say(f"townvoice: {error}")
        sys.exit(1)
    except Exception as error:
        from townvoice.library import current_library
        from townvoice.library.damage import DamageError, damage_behind

        if not (cause := damage_behind(error)):
            raise
        say(f"townvoice: {DamageError(current_library().database, cause)}")
        sys.exit(1)


def _stop_cleanly_on_signals() -> None:
    """Make `kill` and a closed terminal unwind as Ctrl+C does, so that drafts and logs are cleared away."""

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one ends the process at once
        sys.exit(128 + number)

    for number in signal.Signals:
        # Under `nohup`, a hang-up is ignored, and must stay so.
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, stop)
