"""The ``asares`` command. Each subcommand imports what it needs when it runs, so that ``--help`` is instant."""

import logging
import sys

from asares.cli import corpus, data, doctor, evaluate, export, forms, inspection, learn, patterns  # noqa: F401
from asares.cli.app import app
from asares.errors import AsaresError
from asares.progress import log


def main() -> None:
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app()
    except (AsaresError, OSError) as error:
        sys.exit(f"asares: {error}")
