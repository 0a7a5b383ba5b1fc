"""``asares data``: public corpora and lexicons by name."""

from pathlib import Path
from typing import Annotated

import typer

from asares.cli.app import app

data_app = typer.Typer(help="Get public corpora and lexicons by name.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(data_app, name="data")


@data_app.command("list")
def list_data() -> None:
    """List the catalogue, with licences and credits."""
    from asares.catalogue import read_catalogue

    for data in read_catalogue().values():
        typer.echo(f"{typer.style(data.name, bold=True)}: {data.description}")
        typer.echo(f"    Credit: {data.credit}\n    Licence: {data.licence}")
        if data.fetched:
            typer.echo(f"    Fetched: {data.folder}")


@data_app.command()
def get(
    name: Annotated[str, typer.Argument(help="A name from `asares data list`.")],
    mirror: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Take the published files from here, not the network.")
    ] = None,
) -> None:
    """Fetch a data set into the cache, check it, and print its folder."""
    from asares.catalogue import fetch

    typer.echo(fetch(name, mirror))
