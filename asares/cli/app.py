"""The Typer application that every command module registers with."""

import typer

app = typer.Typer(
    help="Learn readable Prolog rules for a semantic relation from a corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
