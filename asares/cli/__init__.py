"""The ``asares`` command. Each subcommand imports what it needs when it runs, so that ``--help`` is instant."""

import atexit
import gc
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
    try:
        app()
    except (AsaresError, OSError) as error:
        sys.exit(f"asares: {error}")


def _spare_the_processor() -> None:
    """Nearly all our objects come from imports and never become garbage, and numpy's idle threads need not spin."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
