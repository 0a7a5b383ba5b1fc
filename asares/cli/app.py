"""The Typer application that every command module registers with."""

import signal
from typing import Annotated

import typer

app = typer.Typer(
    help="Learn readable Prolog rules for a semantic relation from a corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="To begin: asares demo, then asares learn CORPUS --out DIR. Each command has its own --help.",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"asares {version('asares')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    import polars  # noqa: F401

    # Importing polars makes the system resume a blocked call after Ctrl-C, such as a wait for input or for a lock.
    signal.siginterrupt(signal.SIGINT, True)
