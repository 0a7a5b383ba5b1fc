"""The ``asares`` command. Each subcommand imports what it needs when it runs, so that ``--help`` is instant."""

import atexit
import gc
import io
import logging
import os
import sys

from asares.cli import corpus, data, doctor, evaluate, export, forms, inspection, learn, patterns  # noqa: F401
from asares.cli.app import app
from asares.errors import AsaresError
from asares.progress import log


def main() -> None:
    _spare_the_processor()
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that is not UTF-8 lacks some of any corpus's letters
        sys.stdout.reconfigure(errors="replace")
    try:
        _arrange_help()
        app()
    except (AsaresError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"asares: {error.filename}: {error.strerror}.")
        sys.exit(f"asares: {error}")


def _arrange_help() -> None:
    """List the commands in the order of a user's work, each with a whole sentence."""
    modules = [module.__name__ for module in (learn, patterns, inspection, export, evaluate, corpus, doctor)]
    app.registered_commands.sort(key=lambda command: modules.index(command.callback.__module__))
    for group in (app, *(each.typer_instance for each in app.registered_groups if each.typer_instance)):
        for command in group.registered_commands:
            command.short_help = (command.callback.__doc__ or "").splitlines()[0]


def _spare_the_processor() -> None:
    """Nearly all our objects come from imports and never become garbage, and numpy's idle threads need not spin."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
